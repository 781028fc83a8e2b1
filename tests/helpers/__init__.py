"""What several test files share, including the slow solvers that plygraph is compared with."""

"""Figures. They draw the layouts that they are given, in the colours that they are given."""

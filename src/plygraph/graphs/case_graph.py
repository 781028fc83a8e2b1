"""A proof as a graph: the start, and then each case at the level of the shortest chain of citations that reaches it."""

from plygraph.graphs.listed import ListedGraph, each
from plygraph.proof.result import Proved

START = -1  # its node; a case's is its number


class CaseGraph(ListedGraph[int]):
    """A case's value is the holder of its strategy, and it is an ending if it cites no other."""

    noun, has_blunders = "case", False

    def __init__(self, proved: Proved) -> None:
        certificate = proved.certificate

        def cited(case: int) -> dict[str, int]:
            steps = (certificate.claims if case == START else certificate.cases[case].steps).values()
            return {str(target): target for target in sorted({s.target for s in steps if s.target is not None})}

        def holder(case: int) -> str | None:
            return proved.summary["value"] if case == START else certificate.cases[case].claim.holder

        def outcome(case: int) -> str | None:
            return None if cited(case) else holder(case) or "draw"

        super().__init__(certificate.game.name, START, cited, {"value": each(holder), "outcome": each(outcome)})

"""Draws stages.svg from Snakemake's own graph of the rules, with a box for each file of rules."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

import networkx as nx
from pygraphviz import AGraph

ROOT = Path(__file__).parents[2]
STAGES = ("enumerate", "prove", "statistics", "figures", "papers", "site")
DEFINED = re.compile(r"^ *(?:rule|checkpoint|use rule \w+ as) (\w+)(?: with)?:", re.MULTILINE)


def rule_graph() -> AGraph:
    """Runs the workflow on a small board and on one that needs a proof, as some jobs follow only from solving."""
    with tempfile.TemporaryDirectory() as folder:
        settings = ["--config", "variants=[holed, 5x5]", "kinds=[board, layered, strategy]", "dpi=20", "formats=[png]"]
        command = [sys.executable, "-m", "snakemake", "--snakefile", ROOT / "Snakefile", "--cores", "all"]
        subprocess.run([*command, "stats", *settings], cwd=folder, check=True)
        return AGraph(subprocess.check_output([*command, "--rulegraph", "dot", *settings], cwd=folder, text=True))


graph = rule_graph()
rules = {stage: DEFINED.findall((ROOT / f"workflow/rules/{stage}.smk").read_text()) for stage in STAGES}
stage_of = {rule: stage for stage, own in rules.items() for rule in own}

stages = AGraph(directed=True, rankdir="LR", bgcolor="white", nodesep=0.3, ranksep=0.35)
stages.node_attr.update(shape="box", style="rounded,filled", fillcolor="#f3f1ec", fontname="Helvetica", fontsize=11)
for stage, own in rules.items():
    stages.add_node(stage, label=f'<<b><font point-size="15">{stage}</font></b><br/><br/>{"<br/>".join(own)}>')
labels = {node: node.attr["label"] for node in graph.nodes()}
waits = {(stage_of.get(labels[before]), stage_of.get(labels[after])) for before, after in graph.edges()}
between_stages = nx.DiGraph((before, after) for before, after in waits if before and after and before != after)
stages.add_edges_from(sorted(nx.transitive_reduction(between_stages).edges))
stages.draw(Path(__file__).with_name("stages.svg"), prog="dot")

"""What a run of the workflow prints: a line for each job, and then what it has made. Its log file keeps the rest."""

import logging
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from plygraph.text.phrases import count, listed


class Notice(NamedTuple):
    """Something that a run leaves out or makes again. It is told in full at the start, and in brief at the end."""

    what: str
    why: str = ""

    def __str__(self) -> str:
        return f"{self.what} {self.why}".strip()


class BriefConsole(logging.Filter):
    """A filter for Snakemake's handler of the terminal. Warnings and errors pass as they are."""

    def __init__(self) -> None:
        super().__init__()
        self.made: Counter[str] = Counter()
        self._jobs: dict[int, Any] = {}
        self._finished = ""

    def filter(self, record: logging.LogRecord) -> bool:
        event, fields = getattr(getattr(record, "event", None), "value", None), vars(record)
        if event == "job_info":
            self._jobs[fields["jobid"]] = record
        elif event == "job_finished" and (job := self._jobs.get(fields["job_id"])):
            self._finished = " ".join([job.rule_name, *map(str, dict(job.wildcards).values())])
            self.made.update(map(_kind, job.output))
        elif event == "progress":
            record.msg, record.args, fields["event"] = f"{fields['done']}/{fields['total']} {self._finished}", (), None
            return True
        return record.levelno >= logging.WARNING or "restart" in str(record.msg)

    def attach(self, logger: logging.Logger) -> None:
        for handler in logger.handlers:
            if isinstance(handler, logging.StreamHandler) and not isinstance(handler, logging.FileHandler):
                handler.addFilter(self)

    def closing_words(self, notices: Sequence[Notice], orphans: Sequence[str], index: str | None) -> str:
        made = [count(self.made[kind], kind) for kind in ("figure file", "page", "table") if self.made[kind]]
        lines = [
            f"Made {listed(made)}." if made else "Done.",
            *(notice.what for notice in notices),
        ]
        if orphans:
            lines.append(f"Left by variants that are no longer listed, and safe to delete: {', '.join(orphans)}.")
        return "\n".join([*lines, *([f"To see it all, open {index}"] if index else [])])


def _kind(file: str) -> str:
    suffix = str(file).rpartition(".")[2].partition(" ")[0]
    kinds = {"png": "figure file", "pdf": "figure file", "svg": "figure file", "gif": "figure file"}
    return (kinds | {"html": "page", "md": "page", "parquet": "table", "csv": "table"}).get(suffix, "")

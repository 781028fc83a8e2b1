"""Draws the gallery's pictures, by running its own lines."""

import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

HERE = Path(__file__).parent

for line in re.findall(r"^plygraph .*", (HERE.parent / "gallery.md").read_text(), flags=re.M):
    *command, name = shlex.split(line)
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, name)
        subprocess.run([sys.executable, "-m", *command, out, "--width=3.2in", "--no-note", "--dpi=260"], check=True)
        picture = Image.open(out).convert("RGB").reduce(2)
    picture.quantize(64, Image.Quantize.MAXCOVERAGE, kmeans=2).save(HERE / f"gallery-{name}", optimize=True)

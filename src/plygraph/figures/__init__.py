"""The figures, with a module or a folder for each kind that `kinds.py` lists.

In a kind's folder, `layout.py` gives places, `scene.py` chooses what is shown and words it, and `drawing.py` draws it.
The first two never import drawing code, so that an edit to that does not make the workflow lay the graphs out again.
"""

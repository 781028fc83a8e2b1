"""A graph's states with other colours than their values, or with only some of them kept."""

import numbers
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from plygraph.analysis.strategy import strategy
from plygraph.figures.graphs.geometry import MOST_BACK_EDGES, Coordinates
from plygraph.games.outcomes import NAMES, OUTCOMES, UNFINISHED
from plygraph.graphs.frames import check_columns, frame_by_id
from plygraph.graphs.rearranged import twins_of
from plygraph.graphs.view import View
from plygraph.support.arrays import Array
from plygraph.support.errors import VariantError, quote
from plygraph.support.phrases import FURTHER_HEADINGS

CATEGORIES = 20  # more than this can't be told apart by colour
_EDGES_A_PLY = 2500
_OF_POSITIONS = ("grundy", "plies_to_end", "board", "p_draw")  # in an impartial game, these don't depend on the mover
_OF_PLAYERS = ("value", "outcome", "to_move")  # and these name a player


@dataclass(frozen=True)
class Colouring:
    label: str
    values: Array  # for each state: a number, or its category's place in the list; NaN where it has none
    categories: list[Any] | None
    cmap: Any = None
    missing: str = "no value"
    limits: tuple[float, float] | None = None  # of the numbers, where they are not those of `values` alone


@dataclass(frozen=True)
class Overlay:
    """What a user adds to a drawing of a graph. States are numbered through all the layers."""

    points: Array
    layer: Array
    colouring: Colouring
    kept: Array
    edges: Array  # [edge, (source, target)] between kept states, or an even sample of each ply's
    edge_count: int
    back_edges: Array  # likewise, of those that go back or sideways, which are not among the edges
    back_edges_are_thinned: bool
    shown_layers: int  # the later ones are held back, as the graph grows


def names_the_strategy(states: Any) -> bool:
    return isinstance(states, str) and states.strip().lower() == "strategy"


def read_ids(view: View, what: str, given: Any) -> Array:
    """Reads ids from ids, from a mask by id, from some rows of `states`, or from the word "strategy"."""
    total = view.source.summary["states"]
    if names_the_strategy(given):
        return strategy(view.source, None, view.root).ids
    if isinstance(given, pd.DataFrame):
        given = given.get("id", given.index)
    if isinstance(given, numbers.Integral) and not isinstance(given, bool):
        given = [given]
    if not isinstance(given, Iterable) or isinstance(given, str | Mapping):
        raise VariantError(f"{what}: {quote(given)} is not some ids, nor a mask such as graph.states.ply < 4.")
    series = given if isinstance(given, pd.Series) else pd.Series(given if hasattr(given, "dtype") else list(given))
    zeros_and_ones = pd.api.types.is_numeric_dtype(series) and len(series) > 2 and series.dropna().isin([0, 1]).all()
    if pd.api.types.is_bool_dtype(series) or zeros_and_ones:
        if not pd.api.types.is_bool_dtype(series) and len(series) != total:
            raise VariantError(f"{what}: these 0s and 1s could be ids or a mask. For a mask, use .astype(bool).")
        if series is not given and len(series) != total:
            raise VariantError(f"{what}: this mask has {len(series):,} entries, and the graph {total:,} states.")
        series = series.astype("boolean")
        series = series.index[series.fillna(False).to_numpy(bool)].to_series()
    if len(series) and not pd.api.types.is_integer_dtype(series):
        raise VariantError(f"{what}: {quote(series.iloc[0])} is not an id, which is a whole number.")
    ids = series.dropna().to_numpy(np.int64)
    if len(strays := ids[(ids < 0) | (ids >= total)]):
        raise VariantError(f"{what}: there is no state {strays[0]}; the ids run from 0 to {total - 1:,}.")
    return np.unique(ids)


def _series(view: View, color: Any) -> "pd.Series[Any]":
    """Returns a column of the view's states, or the user's own values, by id."""
    if isinstance(color, str):
        check_columns(view.source, [color], "color", ("states", "values"))
        return frame_by_id(view.source, "states", np.sort(view.all_ids()), [color])[color]
    series = color
    if isinstance(color, dict) or (isinstance(color, np.ndarray) and color.shape == (view.source.summary["states"],)):
        series = pd.Series(color)
    if not isinstance(series, pd.Series):
        raise VariantError(f"color: {quote(color)} is not the name of a column, nor a Series by id.")
    if len(series) and not (pd.api.types.is_integer_dtype(series.index) and series.index.is_unique):
        raise VariantError("color: a Series must have state ids as its index, each of them once.")
    return series


def is_alike_for_twins(view: View, color: Any) -> bool:
    """Tells whether a colouring is of positions, and so gives the two states of each the same colour."""
    if isinstance(color, str):
        return color in _OF_POSITIONS
    ids, twins = view.all_ids(), twins_of(view)
    both, series = np.isin(twins, ids), _series(view, color)
    own, other = (series.reindex(each[both]).reset_index(drop=True) for each in (ids, twins))
    return series.name not in _OF_PLAYERS and own.equals(other)


def colouring_of(view: View, ids: Array, kept: Array, color: Any, cmap: Any) -> Colouring:
    """Returns the user's number or category for each state, or with no `color` its value."""
    if color is None:
        signs = view.all_values()
        words = pd.Series(signs).map({**NAMES, UNFINISHED: "play goes on"})
        color = pd.Series(pd.Categorical(words, [*OUTCOMES, "play goes on"]), ids, name="value")
    series = _series(view, color)
    label, series = "" if series.name is None else str(series.name), series.infer_objects()
    numeric = pd.api.types.is_numeric_dtype(series) and not pd.api.types.is_bool_dtype(series)
    series = series.reindex(ids).where(kept)
    label = FURTHER_HEADINGS.get(label, label)
    if numeric:
        values = series.to_numpy(float, na_value=np.nan)
        colouring = Colouring(label, np.where(np.isfinite(values), values, np.nan), None, cmap)
    else:
        try:
            categorical = series.astype("category").cat.remove_unused_categories().cat
        except TypeError:
            raise VariantError(f"color: {quote(label)} holds neither numbers nor categories.") from None
        if len(categorical.categories) > CATEGORIES:
            raise VariantError(
                f"color: {quote(label)} has {len(categorical.categories):,} different values, and colours can tell "
                f"only {CATEGORIES} categories apart. Group them, or use numbers."
            )
        codes = categorical.codes.to_numpy(float)
        colouring = Colouring(label, np.where(codes < 0, np.nan, codes), categorical.categories.tolist(), cmap)
    if np.isnan(colouring.values).all():
        raise VariantError(f"color: {quote(label)} has no value for any state that is drawn.")
    return colouring


def edges_among(view: View, kept: Array, most: int | None = None) -> tuple[Array, int]:
    """Returns the links between kept states, thinned evenly to `most` of each ply's, and how many there are."""
    starts, parts, count = view.starts, [np.empty((0, 2), np.int64)], 0
    for layer in view.layers[:-1]:
        links = view.all_links(layer)
        edges = np.column_stack([links.source + starts[layer], links.target + starts[layer + 1]])
        edges = edges[kept[edges].all(axis=1)]
        count += len(edges)
        parts.append(
            edges if most is None or len(edges) <= most else edges[np.linspace(0, len(edges) - 1, most, dtype=int)]
        )
    return np.concatenate(parts), count


def overlay_of(
    view: View, coordinates: Coordinates, color: Any = None, cmap: Any = None, states: Any = None
) -> Overlay:
    ids, points = coordinates
    kept = np.ones(len(ids), bool) if states is None else np.isin(ids, read_ids(view, "states", states))
    if not kept.any():
        raise VariantError("states: that keeps none of the states that this figure has.")
    layer, colouring = np.repeat(view.layers, view.sizes), colouring_of(view, ids, kept, color, cmap)
    edges, edge_count = edges_among(view, kept, _EDGES_A_PLY)
    back_edges = view.some_back_edges(MOST_BACK_EDGES, kept)
    return Overlay(
        points,
        layer,
        colouring,
        kept,
        edges,
        edge_count,
        back_edges,
        view.back_edge_count > MOST_BACK_EDGES,
        len(view.sizes),
    )

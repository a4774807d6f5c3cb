"""The assignment problem, solved exactly by shortest augmenting paths (the Hungarian method)."""

import math
from collections.abc import Sequence


def best_assignment(values: Sequence[Sequence[float]]) -> list[int]:
    """A column for each row, none twice, with the greatest sum. There must be enough columns."""
    width = len(values[0]) if values else 0
    row_price = [0.0] * len(values)
    column_price = [0.0] * (width + 1)
    holder = [-1] * (width + 1)  # the extra column holds the row that is being added
    for new_row in range(len(values)):
        holder[width] = new_row
        slack = [math.inf] * width
        came_from = [width] * width
        unseen = list(range(width))
        seen = []
        column = width
        while (row := holder[column]) >= 0:
            seen.append(column)
            for other in unseen:
                cost = -values[row][other] - row_price[row] - column_price[other]
                if cost < slack[other]:
                    slack[other], came_from[other] = cost, column
            column = min(unseen, key=slack.__getitem__)
            least = slack[column]
            for other in seen:
                row_price[holder[other]] += least
                column_price[other] -= least
            for other in unseen:
                slack[other] -= least
            unseen.remove(column)
        while column != width:
            holder[column] = holder[came_from[column]]
            column = came_from[column]
    return [holder.index(row) for row in range(len(values))]

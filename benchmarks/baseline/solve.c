/* Independent solver for boards of up to 20 cells: memoised depth-first search over one byte per
 * base-3 position. A yardstick for speed and a second opinion on counts; start it with solve.py.
 * stdin: cells lines group misere / turn digits / line masks / permutations. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int cells, nlines, order, misere;
static char turn[32];
static uint32_t *image;
static uint64_t *ternary, states[32], positions[32], edges, endings[3], values[3];
static uint8_t *memo, *has_line;

static uint64_t canonical(uint32_t x, uint32_t o, int *fixers) {
    uint64_t self = ternary[x] + 2 * ternary[o], best = self;
    *fixers = 0;
    for (int g = 0; g < order; g++) {
        uint64_t key = ternary[image[(size_t)x * order + g]] + 2 * ternary[image[(size_t)o * order + g]];
        *fixers += key == self;
        if (key < best) best = key;
    }
    return best;
}

/* Returns 0, 1, 2 for O wins, draw, X wins. */
static int solve(uint32_t x, uint32_t o, int ply, uint64_t key, int fixers) {
    if (memo[key]) return memo[key] - 1;
    states[ply]++;
    positions[ply] += order / fixers;
    int value = has_line[x] ? (misere ? 0 : 2) : has_line[o] ? (misere ? 2 : 0) : ply == cells ? 1 : -1;
    if (value >= 0) {
        endings[value]++;
    } else {
        int o_moves = turn[ply] == '1', count = 0;
        uint64_t children[32];
        value = o_moves ? 2 : 0;
        for (int c = 0; c < cells; c++) {
            if ((x | o) >> c & 1) continue;
            uint32_t cx = o_moves ? x : x | 1u << c, co = o_moves ? o | 1u << c : o;
            int f, i = 0;
            uint64_t child = canonical(cx, co, &f);
            while (i < count && children[i] != child) i++;
            if (i < count) continue;
            children[count++] = child;
            int v = solve(cx, co, ply + 1, child, f);
            if (o_moves ? v < value : v > value) value = v;
        }
        edges += count;
    }
    values[value]++;
    memo[key] = value + 1;
    return value;
}

int main(void) {
    if (scanf("%d %d %d %d %31s", &cells, &nlines, &order, &misere, turn) != 5) return 2;
    size_t masks = (size_t)1 << cells;
    has_line = calloc(masks, 1);
    ternary = calloc(masks, 8);
    image = calloc(masks * order, 4);
    for (int i = 0; i < nlines; i++) {
        uint32_t line;
        if (scanf("%u", &line) != 1) return 2;
        for (size_t m = 0; m < masks; m++) has_line[m] |= (m & line) == line;
    }
    for (int g = 0; g < order; g++)
        for (int c = 0, to; c < cells; c++) {
            if (scanf("%d", &to) != 1) return 2;
            for (size_t m = 0; m < masks; m++) image[m * order + g] |= (uint32_t)(m >> c & 1) << to;
        }
    for (size_t m = 1; m < masks; m++) ternary[m] = 3 * ternary[m >> 1] + (m & 1);
    memo = calloc(2 * ternary[masks - 1] + 1, 1);
    int value = solve(0, 0, 0, 0, order);
    uint64_t total = 0, raw = 0;
    printf("{\"states_per_ply\": [");
    for (int p = 0; p <= cells; p++) printf("%s%lu", p ? ", " : "", states[p]), total += states[p], raw += positions[p];
    printf("], \"group_order\": %d, \"states\": %lu, \"positions\": %lu, \"edges\": %lu, \"value\": %d, ", order, total, raw, edges, value - 1);
    printf("\"endings\": [%lu, %lu, %lu], \"states_by_value\": [%lu, %lu, %lu]}\n", endings[2], endings[0], endings[1], values[2], values[0], values[1]);
}

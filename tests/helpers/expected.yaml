# Expected results, from an independent brute-force solver that shares no code with plygraph.
flat:
  variant: {"base": "flat"}
  summary: {cell_count: 9, line_count: 8, symmetry: geometric, symmetry_order: 8, complete: true, states: 765,
    edges: 2096, positions: 5478, states_per_ply: [1, 3, 12, 38, 108, 174, 204, 153, 57, 15], value: draw,
    plies_to_end: 9, endings_x: 91, endings_o: 44, endings_draw: 3, tie_fraction_endings: 0.021739130434782608,
    final_positions_x: 626, final_positions_o: 316, final_positions_draw: 16,
    tie_fraction_positions: 0.016701461377870562, games_x: 131184, games_o: 77904, games_draw: 46080,
    tie_fraction_games: 0.18058690744920994, p_x: 0.584920634920635, p_o: 0.28809523809523807,
    p_draw: 0.12698412698412698, tie_fraction_random: 0.12698412698412698, states_x: 412, states_o: 202,
    states_draw: 151}
  structure: {cycle_rank: 1332, blunders: 933, critical_states: 431}
holed:
  variant: {"base": "holed"}
  summary: {cell_count: 8, line_count: 4, symmetry: geometric, symmetry_order: 8, complete: true, states: 286,
    edges: 723, positions: 2043, states_per_ply: [1, 2, 8, 24, 60, 76, 70, 35, 10], value: draw, plies_to_end: 8,
    endings_x: 15, endings_o: 7, endings_draw: 8, tie_fraction_endings: 0.26666666666666666, final_positions_x: 112,
    final_positions_o: 48, final_positions_draw: 38, tie_fraction_positions: 0.1919191919191919, games_x: 8256,
    games_o: 6480, games_draw: 21888, tie_fraction_games: 0.5976408912188729, p_x: 0.2642857142857143,
    p_o: 0.19285714285714284, p_draw: 0.5428571428571428, tie_fraction_random: 0.5428571428571428, states_x: 67,
    states_o: 28, states_draw: 191}
  structure: {cycle_rank: 438, blunders: 233, critical_states: 124}
4x4:
  variant: {"base": "4x4"}
  summary: {cell_count: 16, line_count: 10, symmetry: geometric, symmetry_order: 8, complete: true, states: 1217977,
    edges: 6448291, positions: 9722011, states_per_ply: [1, 3, 33, 219, 1413, 5514, 20122, 50215, 112379, 179510,
    245690, 245690, 193318, 110452, 41870, 10489, 1059], value: draw, plies_to_end: 16, endings_x: 50280,
    endings_o: 31795, endings_draw: 688, tie_fraction_endings: 0.00831289344272199, final_positions_x: 401096,
    final_positions_o: 252940, final_positions_draw: 5356, tie_fraction_positions: 0.00812263418421819,
    games_x: 3225291101568, games_o: 3106180802304, games_draw: 8707262054400,
    tie_fraction_games: 0.5789890344865501, p_x: 0.3165900765900766, p_o: 0.2672483072483073,
    p_draw: 0.4161616161616162, tie_fraction_random: 0.4161616161616162, states_x: 288573, states_o: 173752,
    states_draw: 755652}
  structure: {cycle_rank: 5230315, blunders: 2499583, critical_states: 629295}
thue-morse:
  variant: {"base": "thue-morse"}
  summary: {cell_count: 9, line_count: 8, symmetry: geometric, symmetry_order: 8, complete: true, states: 765,
    edges: 2096, positions: 5478, states_per_ply: [1, 3, 12, 38, 108, 174, 204, 153, 57, 15], value: X,
    plies_to_end: 7, endings_x: 79, endings_o: 56, endings_draw: 3, tie_fraction_endings: 0.021739130434782608,
    final_positions_x: 592, final_positions_o: 350, final_positions_draw: 16,
    tie_fraction_positions: 0.016701461377870562, games_x: 53280, games_o: 155808, games_draw: 46080,
    tie_fraction_games: 0.18058690744920994, p_x: 0.3523809523809524, p_o: 0.5206349206349206,
    p_draw: 0.12698412698412698, tie_fraction_random: 0.12698412698412698, states_x: 435, states_o: 227,
    states_draw: 103}
  structure: {cycle_rank: 1332, blunders: 758, critical_states: 340}
hyperbolic:
  variant: {"base": "hyperbolic"}
  summary: {cell_count: 13, line_count: 10, symmetry: geometric, symmetry_order: 8, complete: true, states: 43154,
    edges: 165864, positions: 342319, states_per_ply: [1, 2, 19, 114, 560, 1640, 4164, 7290, 9765, 9765, 6072, 3008,
    656, 98], value: draw, plies_to_end: 13, endings_x: 6232, endings_o: 4066, endings_draw: 16,
    tie_fraction_endings: 0.0015512895094046927, final_positions_x: 49314, final_positions_o: 32304,
    final_positions_draw: 108, tie_fraction_positions: 0.0013214888774686147, games_x: 1072597536,
    games_o: 814830336, games_draw: 373248000, tie_fraction_games: 0.16510460638029936, p_x: 0.5444083694083695,
    p_o: 0.39065656565656565, p_draw: 0.06493506493506494, tie_fraction_random: 0.06493506493506494,
    states_x: 23608, states_o: 16290, states_draw: 3256}
  structure: {cycle_rank: 122711, blunders: 82335, critical_states: 23942}
spherical:
  variant: {"base": "spherical"}
  summary: {cell_count: 6, line_count: 12, symmetry: geometric, symmetry_order: 48, complete: true, states: 16,
    edges: 20, positions: 255, states_per_ply: [1, 1, 2, 3, 5, 3, 1], value: draw, plies_to_end: 6, endings_x: 2,
    endings_o: 0, endings_draw: 1, tie_fraction_endings: 0.3333333333333333, final_positions_x: 36,
    final_positions_o: 0, final_positions_draw: 8, tie_fraction_positions: 0.18181818181818182, games_x: 432,
    games_o: 0, games_draw: 288, tie_fraction_games: 0.4, p_x: 0.6, p_o: 0.0, p_draw: 0.4000000000000001,
    tie_fraction_random: 0.4000000000000001, states_x: 9, states_o: 0, states_draw: 7}
  structure: {cycle_rank: 5, blunders: 4, critical_states: 4}
flat-none:
  variant: {"base": "flat", "symmetry": "none"}
  summary: {cell_count: 9, line_count: 8, symmetry: none, symmetry_order: 1, complete: true, states: 5478,
    edges: 16167, positions: 5478, states_per_ply: [1, 9, 72, 252, 756, 1260, 1520, 1140, 390, 78], value: draw,
    plies_to_end: 9, endings_x: 626, endings_o: 316, endings_draw: 16, tie_fraction_endings: 0.016701461377870562,
    final_positions_x: 626, final_positions_o: 316, final_positions_draw: 16,
    tie_fraction_positions: 0.016701461377870562, games_x: 131184, games_o: 77904, games_draw: 46080,
    tie_fraction_games: 0.18058690744920994, p_x: 0.584920634920635, p_o: 0.28809523809523807,
    p_draw: 0.126984126984127, tie_fraction_random: 0.126984126984127, states_x: 2936, states_o: 1474,
    states_draw: 1068}
  structure: {cycle_rank: 10690, blunders: 7304, critical_states: 3191}
hyperbolic-full:
  variant: {"base": "hyperbolic", "symmetry": "full"}
  summary: {cell_count: 13, line_count: 10, symmetry: full, symmetry_order: 288, complete: true, states: 2308,
    edges: 6965, positions: 342319, states_per_ply: [1, 1, 5, 20, 62, 130, 242, 385, 475, 475, 295, 162, 45, 10],
    value: draw, plies_to_end: 13, endings_x: 370, endings_o: 243, endings_draw: 2,
    tie_fraction_endings: 0.0032520325203252032, final_positions_x: 49314, final_positions_o: 32304,
    final_positions_draw: 108, tie_fraction_positions: 0.0013214888774686147, games_x: 1072597536,
    games_o: 814830336, games_draw: 373248000, tie_fraction_games: 0.16510460638029936, p_x: 0.5444083694083693,
    p_o: 0.39065656565656565, p_draw: 0.06493506493506494, tie_fraction_random: 0.06493506493506494, states_x: 1252,
    states_o: 862, states_draw: 194}
  structure: {cycle_rank: 4658, blunders: 3311, critical_states: 1210}
hyperbolic-started:
  variant: {"base": "hyperbolic", "start": "X1 O13"}
  summary: {cell_count: 13, line_count: 10, symmetry: geometric, symmetry_order: 1, complete: true, states: 37217,
    edges: 114544, positions: 37217, states_per_ply: [1, 11, 110, 495, 1944, 4200, 8568, 8190, 9150, 3006, 1458,
    84], value: draw, plies_to_end: 11, endings_x: 2903, endings_o: 8781, endings_draw: 42,
    tie_fraction_endings: 0.0035817840695889476, final_positions_x: 2903, final_positions_o: 8781,
    final_positions_draw: 42, tie_fraction_positions: 0.0035817840695889476, games_x: 3190950, games_o: 7648260,
    games_draw: 3628800, tie_fraction_games: 0.2508154196741639, p_x: 0.2603896103896104, p_o: 0.6487012987012987,
    p_draw: 0.09090909090909091, tie_fraction_random: 0.09090909090909091, states_x: 9536, states_o: 23907,
    states_draw: 3774}
  structure: {cycle_rank: 77328, blunders: 54425, critical_states: 18493}
hyperbolic-bent:
  variant: {"base": "hyperbolic", "add_lines": ["1-13-6", "3-13-10", "4-13-9", "7-13-12"]}
  summary: {cell_count: 13, line_count: 14, symmetry: geometric, symmetry_order: 8, complete: true, states: 40929,
    edges: 149447, positions: 324675, states_per_ply: [1, 2, 19, 114, 560, 1640, 4104, 7180, 9261, 9261, 5481, 2654,
    571, 81], value: O, plies_to_end: 8, endings_x: 7218, endings_o: 4958, endings_draw: 5,
    tie_fraction_endings: 0.000410475330432641, final_positions_x: 57058, final_positions_o: 39432,
    final_positions_draw: 36, tie_fraction_positions: 0.00037295650912707456, games_x: 857317152,
    games_o: 751191072, games_draw: 126489600, tie_fraction_games: 0.07290476002349153, p_x: 0.5448292448292449,
    p_o: 0.43316498316498314, p_draw: 0.02200577200577201, tie_fraction_random: 0.02200577200577201,
    states_x: 22957, states_o: 17455, states_draw: 517}
  structure: {cycle_rank: 108519, blunders: 71244, critical_states: 20274}
tiling-4-5:
  variant: {"tiling": [4, 5]}
  summary: {cell_count: 13, line_count: 10, symmetry: geometric, symmetry_order: 8, complete: true, states: 43157,
    edges: 165884, positions: 342332, states_per_ply: [1, 3, 21, 114, 560, 1640, 4164, 7290, 9765, 9765, 6072, 3008,
    656, 98], value: X, plies_to_end: 7, endings_x: 6232, endings_o: 4066, endings_draw: 16,
    tie_fraction_endings: 0.0015512895094046927, final_positions_x: 49314, final_positions_o: 32304,
    final_positions_draw: 108, tie_fraction_positions: 0.0013214888774686147, games_x: 1169825544,
    games_o: 831161520, games_draw: 391910400, tie_fraction_games: 0.16378069093895783, p_x: 0.5665834165834165,
    p_o: 0.3704795204795205, p_draw: 0.06293706293706294, tie_fraction_random: 0.06293706293706294, states_x: 23612,
    states_o: 16290, states_draw: 3255}
  structure: {cycle_rank: 122728, blunders: 82337, critical_states: 23943}
tiling-5-4:
  variant: {"tiling": [5, 4]}
  summary: {cell_count: 11, line_count: 5, symmetry: geometric, symmetry_order: 10, complete: true, states: 4821,
    edges: 16649, positions: 45941, states_per_ply: [1, 3, 14, 57, 216, 488, 932, 1156, 1054, 642, 216, 42],
    value: draw, plies_to_end: 11, endings_x: 384, endings_o: 248, endings_draw: 18,
    tie_fraction_endings: 0.027692307692307693, final_positions_x: 3710, final_positions_o: 2460,
    final_positions_draw: 112, tie_fraction_positions: 0.017828716969118114, games_x: 11125680, games_o: 7008480,
    games_draw: 9676800, tie_fraction_games: 0.34794915385876646, p_x: 0.4761904761904761, p_o: 0.2813852813852813,
    p_draw: 0.24242424242424246, tie_fraction_random: 0.24242424242424246, states_x: 1904, states_o: 1294,
    states_draw: 1623}
  structure: {cycle_rank: 11829, blunders: 6928, critical_states: 2502}
octahedron:
  variant: {"tiling": [3, 4]}
  summary: {cell_count: 8, line_count: 24, symmetry: geometric, symmetry_order: 48, complete: true, states: 65,
    edges: 124, positions: 1709, states_per_ply: [1, 1, 3, 6, 16, 17, 11, 7, 3], value: draw, plies_to_end: 8,
    endings_x: 9, endings_o: 3, endings_draw: 3, tie_fraction_endings: 0.2, final_positions_x: 336,
    final_positions_o: 96, final_positions_draw: 16, tie_fraction_positions: 0.03571428571428571, games_x: 9792,
    games_o: 3456, games_draw: 9216, tie_fraction_games: 0.41025641025641024, p_x: 0.5999999999999999,
    p_o: 0.17142857142857143, p_draw: 0.2285714285714286, tie_fraction_random: 0.2285714285714286, states_x: 35,
    states_o: 11, states_draw: 19}
  structure: {cycle_rank: 60, blunders: 49, critical_states: 31}
3x4:
  variant: {"grid": "3x4"}
  summary: {cell_count: 12, line_count: 14, symmetry: geometric, symmetry_order: 4, complete: true, states: 28275,
    edges: 98024, positions: 111973, states_per_ply: [1, 4, 36, 172, 774, 2008, 4358, 6528, 6588, 5244, 1925, 596,
    41], value: X, plies_to_end: 7, endings_x: 5125, endings_o: 3052, endings_draw: 10,
    tie_fraction_endings: 0.0012214486380847686, final_positions_x: 20312, final_positions_o: 12070,
    final_positions_draw: 28, tie_fraction_positions: 0.0008639308855291577, games_x: 79797600, games_o: 56875968,
    games_draw: 14515200, tie_fraction_games: 0.09600713195837406, p_x: 0.5870899470899471, p_o: 0.3826070226070226,
    p_draw: 0.030303030303030307, tie_fraction_random: 0.030303030303030307, states_x: 16850, states_o: 10649,
    states_draw: 776}
  structure: {cycle_rank: 69750, blunders: 47475, critical_states: 15292}
misere:
  variant: {"grid": "3x3", "goal": "misere"}
  summary: {cell_count: 9, line_count: 8, symmetry: geometric, symmetry_order: 8, complete: true, states: 765,
    edges: 2096, positions: 5478, states_per_ply: [1, 3, 12, 38, 108, 174, 204, 153, 57, 15], value: draw,
    plies_to_end: 9, endings_x: 44, endings_o: 91, endings_draw: 3, tie_fraction_endings: 0.021739130434782608,
    final_positions_x: 316, final_positions_o: 626, final_positions_draw: 16,
    tie_fraction_positions: 0.016701461377870562, games_x: 77904, games_o: 131184, games_draw: 46080,
    tie_fraction_games: 0.18058690744920994, p_x: 0.28809523809523807, p_o: 0.584920634920635,
    p_draw: 0.12698412698412698, tie_fraction_random: 0.12698412698412698, states_x: 127, states_o: 498,
    states_draw: 140}
  structure: {cycle_rank: 1332, blunders: 731, critical_states: 359}
maker-breaker:
  variant: {"grid": "3x3", "goal": "maker-breaker"}
  summary: {cell_count: 9, line_count: 8, symmetry: geometric, symmetry_order: 8, complete: true, states: 794,
    edges: 2200, positions: 5646, states_per_ply: [1, 3, 12, 38, 108, 174, 204, 174, 57, 23], value: X,
    plies_to_end: 7, endings_x: 103, endings_o: 5, endings_draw: 0, tie_fraction_endings: 0.0,
    final_positions_x: 698, final_positions_o: 28, final_positions_draw: 0, tie_fraction_positions: 0.0,
    games_x: 197280, games_o: 80640, games_draw: 0, tie_fraction_games: 0.0, p_x: 0.7777777777777778,
    p_o: 0.2222222222222222, p_draw: 0.0, tie_fraction_random: 0.0, states_x: 583, states_o: 211, states_draw: 0}
  structure: {cycle_rank: 1407, blunders: 556, critical_states: 263}
xoox:
  variant: {"grid": "3x3", "turns": "XOOX"}
  summary: {cell_count: 9, line_count: 8, symmetry: geometric, symmetry_order: 8, complete: true, states: 765,
    edges: 2096, positions: 5478, states_per_ply: [1, 3, 12, 38, 108, 174, 204, 153, 57, 15], value: X,
    plies_to_end: 5, endings_x: 56, endings_o: 79, endings_draw: 3, tie_fraction_endings: 0.021739130434782608,
    final_positions_x: 350, final_positions_o: 592, final_positions_draw: 16,
    tie_fraction_positions: 0.016701461377870562, games_x: 155808, games_o: 53280, games_draw: 46080,
    tie_fraction_games: 0.18058690744920994, p_x: 0.5206349206349206, p_o: 0.3523809523809524,
    p_draw: 0.12698412698412698, tie_fraction_random: 0.12698412698412698, states_x: 275, states_o: 399,
    states_draw: 91}
  structure: {cycle_rank: 1332, blunders: 709, critical_states: 340}
torus:
  variant: {"grid": "3x3", "wrap": "torus"}
  summary: {cell_count: 9, line_count: 12, symmetry: geometric, symmetry_order: 72, complete: true, states: 102,
    edges: 230, positions: 5194, states_per_ply: [1, 1, 2, 6, 16, 24, 24, 18, 7, 3], value: X, plies_to_end: 7,
    endings_x: 19, endings_o: 8, endings_draw: 0, tie_fraction_endings: 0.0, final_positions_x: 882,
    final_positions_o: 432, final_positions_draw: 0, tie_fraction_positions: 0.0, games_x: 103248, games_o: 101088,
    games_draw: 0, tie_fraction_games: 0.0, p_x: 0.6142857142857143, p_o: 0.38571428571428573, p_draw: 0.0,
    tie_fraction_random: 0.0, states_x: 74, states_o: 28, states_draw: 0}
  structure: {cycle_rank: 129, blunders: 78, critical_states: 42}
mobius-full:
  variant: {"grid": "3x4", "wrap": "mobius", "symmetry": "full"}
  summary: {cell_count: 12, line_count: 24, symmetry: full, symmetry_order: 16, complete: true, states: 6215,
    edges: 19641, positions: 95337, states_per_ply: [1, 2, 12, 50, 214, 530, 1062, 1580, 1357, 1068, 260, 76, 3],
    value: X, plies_to_end: 5, endings_x: 1553, endings_o: 829, endings_draw: 1,
    tie_fraction_endings: 0.000419639110365086, final_positions_x: 23808, final_positions_o: 12572,
    final_positions_draw: 4, tie_fraction_positions: 0.00010993843447669306, games_x: 46266912, games_o: 27773136,
    games_draw: 2073600, tie_fraction_games: 0.027243471499355805, p_x: 0.6378018278018278,
    p_o: 0.35786916786916784, p_draw: 0.004329004329004329, tie_fraction_random: 0.004329004329004329,
    states_x: 3868, states_o: 2342, states_draw: 5}
  structure: {cycle_rank: 13427, blunders: 9945, critical_states: 3192}
gravity:
  variant: {"grid": "4x4", "gravity": true}
  summary: {cell_count: 16, line_count: 10, symmetry: geometric, symmetry_order: 2, complete: true, states: 80541,
    edges: 152287, positions: 161029, states_per_ply: [1, 2, 8, 26, 82, 218, 564, 1256, 2548, 4638, 7394, 10860,
    13361, 14461, 12456, 9038, 3628], value: draw, plies_to_end: 16, endings_x: 6503, endings_o: 4201,
    endings_draw: 2674, tie_fraction_endings: 0.1998804006577964, final_positions_x: 13006, final_positions_o: 8398,
    final_positions_draw: 5336, tie_fraction_positions: 0.19955123410620793, games_x: 8768620, games_o: 8543744,
    games_draw: 30670176, tie_fraction_games: 0.6391945070019219, p_x: 0.2807875835945403, p_o: 0.2359032610712024,
    p_draw: 0.4833091553342572, tie_fraction_random: 0.4833091553342572, states_x: 18253, states_o: 17209,
    states_draw: 45079}
  structure: {cycle_rank: 71747, blunders: 42782, critical_states: 27755}
qubic-depth-2:
  variant: {"grid": "4x4x4", "symmetry": "none", "depth": 2}
  summary: {cell_count: 64, line_count: 76, symmetry: none, symmetry_order: 1, complete: false, states: 4097,
    edges: 4096, positions: 4097, states_per_ply: [1, 64, 4032]}
8x8-depth-2:
  variant: {"grid": "8x8", "k": 5, "depth": 2}
  summary: {cell_count: 64, line_count: 96, symmetry: geometric, symmetry_order: 8, complete: false, states: 529,
    edges: 528, positions: 4097, states_per_ply: [1, 10, 518]}
fano:
  variant: {"lines": ["1-2-3", "1-4-5", "1-6-7", "2-4-6", "2-5-7", "3-4-7", "3-5-6"]}
  summary: {cell_count: 7, line_count: 7, symmetry: full, symmetry_order: 168, complete: true, states: 14,
    edges: 18, positions: 715, states_per_ply: [1, 1, 1, 2, 3, 3, 2, 1], value: X, plies_to_end: 7, endings_x: 2,
    endings_o: 1, endings_draw: 0, tie_fraction_endings: 0.0, final_positions_x: 70, final_positions_o: 28,
    final_positions_draw: 0, tie_fraction_positions: 0.0, games_x: 3528, games_o: 1008, games_draw: 0,
    tie_fraction_games: 0.0, p_x: 0.7999999999999999, p_o: 0.20000000000000004, p_draw: 0.0,
    tie_fraction_random: 0.0, states_x: 12, states_o: 2, states_draw: 0}
  structure: {cycle_rank: 5, blunders: 3, critical_states: 3}
4x5:
  variant: {"grid": "4x5", "k": 4}
  summary: {states: 168720724, edges: 1066453567, positions: 674794169, states_per_ply: [1, 6, 98, 866, 7352, 38848,
    193984, 678664, 2198028, 5273268, 11439972, 19066080, 27616680, 31559920, 29388122, 22032721, 12111044, 5365075,
    1444728, 284805, 20462], value: draw, endings_x: 11810016, endings_o: 8304139, endings_draw: 9404,
    states_x: 66318735, states_o: 45671890, states_draw: 56730099}
connect6-turns:
  variant: {"grid": "3x4", "k": 3, "turns": "X(OOXX)"}
  summary: {cell_count: 12, line_count: 14, symmetry: geometric, symmetry_order: 4, complete: true, states: 28275,
    edges: 98024, positions: 111973, states_per_ply: [1, 4, 36, 172, 774, 2008, 4358, 6528, 6588, 5244, 1925, 596,
    41], value: X, plies_to_end: 5, endings_x: 4695, endings_o: 3482, endings_draw: 10,
    tie_fraction_endings: 0.0012214486380847686, final_positions_x: 18584, final_positions_o: 13798,
    final_positions_draw: 28, tie_fraction_positions: 0.0008639308855291577, games_x: 41425056, games_o: 95248512,
    games_draw: 14515200, tie_fraction_games: 0.09600713195837406, p_x: 0.4699134199134199, p_o: 0.49978354978354983,
    p_draw: 0.030303030303030304, tie_fraction_random: 0.030303030303030304, states_x: 15495, states_o: 12450,
    states_draw: 330}
  structure: {cycle_rank: 69750, blunders: 32995, critical_states: 11008}
3x4-sides:
  variant: {"grid": "3x4", "directions": "sides"}
  summary: {cell_count: 12, line_count: 10, symmetry: geometric, symmetry_order: 4, complete: true, states: 30481,
    edges: 111944, positions: 120769, states_per_ply: [1, 4, 36, 172, 774, 2008, 4442, 6654, 7218, 5748, 2505, 836,
    83], value: X, plies_to_end: 7, endings_x: 3935, endings_o: 2292, endings_draw: 52,
    tie_fraction_endings: 0.008281573498964804, final_positions_x: 15558, final_positions_o: 9030,
    final_positions_draw: 186, tie_fraction_positions: 0.007507871155243401, games_x: 82848096, games_o: 54612576,
    games_draw: 96422400, tie_fraction_games: 0.41226754538267735, p_x: 0.48747474747474745, p_o: 0.3112265512265512,
    p_draw: 0.2012987012987013, tie_fraction_random: 0.2012987012987013, states_x: 15327, states_o: 8736,
    states_draw: 6418}
  structure: {cycle_rank: 81464, blunders: 61079, critical_states: 19236}
hyperbolic-sides:
  variant: {"tiling": [4, 5], "directions": "sides"}
  summary: {cell_count: 13, line_count: 6, symmetry: geometric, symmetry_order: 8, complete: true, states: 46599,
    edges: 191233, positions: 369734, states_per_ply: [1, 3, 21, 114, 560, 1640, 4224, 7400, 10395, 10395, 7181, 3596,
    929, 140], value: draw, plies_to_end: 13, endings_x: 4101, endings_o: 2594, endings_draw: 68,
    tie_fraction_endings: 0.010054709448469614, final_positions_x: 32382, final_positions_o: 20540,
    final_positions_draw: 500, tie_fraction_positions: 0.009359439931114523, games_x: 1223927640, games_o: 674313840,
    games_draw: 1814400000, tie_fraction_games: 0.48870864848495954, p_x: 0.45046620046620045,
    p_o: 0.25815850815850816, p_draw: 0.2913752913752914, tie_fraction_random: 0.2913752913752914, states_x: 16816,
    states_o: 10422, states_draw: 19361}
  structure: {cycle_rank: 144635, blunders: 98862, critical_states: 28193}
heptagonal:
  variant: {"tiling": [7, 3], "directions": "bent"}
  summary: {cell_count: 8, line_count: 7, symmetry: geometric, symmetry_order: 14, complete: true, states: 170,
    edges: 402, positions: 1990, states_per_ply: [1, 2, 5, 15, 36, 46, 40, 20, 5], value: X, plies_to_end: 5,
    endings_x: 14, endings_o: 9, endings_draw: 2, tie_fraction_endings: 0.08, final_positions_x: 182,
    final_positions_o: 98, final_positions_draw: 14, tie_fraction_positions: 0.047619047619047616, games_x: 11928,
    games_o: 13608, games_draw: 8064, tie_fraction_games: 0.24, p_x: 0.39999999999999997, p_o: 0.4,
    p_draw: 0.19999999999999998, tie_fraction_random: 0.19999999999999998, states_x: 77, states_o: 60,
    states_draw: 33}
  structure: {cycle_rank: 233, blunders: 158, critical_states: 79}
dodecahedron:
  variant: {"tiling": [5, 3], "directions": "bent"}
  summary: {cell_count: 12, line_count: 60, symmetry: geometric, symmetry_order: 120, complete: true, states: 656,
    edges: 1615, positions: 66685, states_per_ply: [1, 1, 3, 9, 37, 80, 131, 189, 114, 76, 13, 2], value: X,
    plies_to_end: 5, endings_x: 217, endings_o: 118, endings_draw: 0, tie_fraction_endings: 0.0,
    final_positions_x: 23340, final_positions_o: 12270, final_positions_draw: 0, tie_fraction_positions: 0.0,
    games_x: 11810880, games_o: 7231680, games_draw: 0, tie_fraction_games: 0.0, p_x: 0.6556998556998558,
    p_o: 0.3443001443001443, p_draw: 0.0, tie_fraction_random: 0.0, states_x: 410, states_o: 246, states_draw: 0}
  structure: {cycle_rank: 960, blunders: 759, critical_states: 271}
tippy:
  variant: {"grid": "3x3", "shapes": ["XX./.XX"]}
  summary: {cell_count: 9, line_count: 8, symmetry: geometric, symmetry_order: 8, complete: true, states: 844,
    edges: 2450, positions: 5998, states_per_ply: [1, 3, 12, 38, 108, 174, 228, 174, 84, 22], value: X,
    plies_to_end: 9, endings_x: 15, endings_o: 5, endings_draw: 17, tie_fraction_endings: 0.4594594594594595,
    final_positions_x: 116, final_positions_o: 40, final_positions_draw: 82,
    tie_fraction_positions: 0.3445378151260504, games_x: 92160, games_o: 23040, games_draw: 236160,
    tie_fraction_games: 0.6721311475409836, p_x: 0.2857142857142857, p_o: 0.06349206349206349,
    p_draw: 0.6507936507936507, tie_fraction_random: 0.6507936507936507, states_x: 185, states_o: 35,
    states_draw: 624}
  structure: {cycle_rank: 1607, blunders: 574, critical_states: 294}
projective:
  variant: {"grid": "3x3", "wrap": "projective"}
  summary: {cell_count: 9, line_count: 28, symmetry: geometric, symmetry_order: 8, complete: true, states: 620,
    edges: 1533, positions: 4402, states_per_ply: [1, 3, 12, 38, 108, 174, 152, 110, 18, 4], value: X,
    plies_to_end: 5, endings_x: 152, endings_o: 64, endings_draw: 0, tie_fraction_endings: 0.0,
    final_positions_x: 1110, final_positions_o: 472, final_positions_draw: 0, tie_fraction_positions: 0.0,
    games_x: 71568, games_o: 46944, games_draw: 0, tie_fraction_games: 0.0, p_x: 0.684126984126984,
    p_o: 0.31587301587301586, p_draw: 0.0, tie_fraction_random: 0.0, states_x: 422, states_o: 198, states_draw: 0}
  structure: {cycle_rank: 914, blunders: 578, critical_states: 269}
rows-against-columns:
  variant: {"grid": "3x3", "directions": "none", "x_lines": ["1-2-3", "4-5-6", "7-8-9"], "o_lines": ["1-4-7", "2-5-8", "3-6-9"]}
  summary: {cell_count: 9, line_count: 6, symmetry: geometric, symmetry_order: 4, complete: true, states: 1548,
    edges: 4564, positions: 5833, states_per_ply: [1, 4, 21, 70, 204, 333, 420, 318, 144, 33], value: draw,
    plies_to_end: 9, endings_x: 78, endings_o: 42, endings_draw: 18, tie_fraction_endings: 0.13043478260869565,
    final_positions_x: 270, final_positions_o: 150, final_positions_draw: 63,
    tie_fraction_positions: 0.13043478260869565, games_x: 97740, games_o: 41040, games_draw: 181440,
    tie_fraction_games: 0.5666104553119731, p_x: 0.3571428571428571, p_o: 0.14285714285714288, p_draw: 0.5,
    tie_fraction_random: 0.5, states_x: 303, states_o: 159, states_draw: 1086}
  structure: {cycle_rank: 3017, blunders: 1479, critical_states: 665}
K5-maker-breaker:
  variant: {"graph": "K5", "goal": "maker-breaker"}
  summary: {cell_count: 10, line_count: 10, symmetry: full, symmetry_order: 120, complete: true, states: 188,
    edges: 481, positions: 15723, states_per_ply: [1, 1, 2, 6, 17, 30, 41, 47, 25, 16, 2], value: X, plies_to_end: 7,
    endings_x: 30, endings_o: 2, endings_draw: 0, tie_fraction_endings: 0.0, final_positions_x: 2510,
    final_positions_o: 72, final_positions_draw: 0, tie_fraction_positions: 0.0, games_x: 1536120, games_o: 1036800,
    games_draw: 0, tie_fraction_games: 0.0, p_x: 0.7142857142857142, p_o: 0.2857142857142857, p_draw: 0.0,
    tie_fraction_random: 0.0, states_x: 156, states_o: 32, states_draw: 0}
  structure: {cycle_rank: 294, blunders: 86, critical_states: 54}
avoider-enforcer:
  variant: {"grid": "3x3", "goal": "avoider-enforcer"}
  summary: {cell_count: 9, line_count: 8, symmetry: geometric, symmetry_order: 8, complete: true, states: 794,
    edges: 2200, positions: 5646, states_per_ply: [1, 3, 12, 38, 108, 174, 204, 174, 57, 23], value: O,
    plies_to_end: 9, endings_x: 5, endings_o: 103, endings_draw: 0, tie_fraction_endings: 0.0, final_positions_x: 28,
    final_positions_o: 698, final_positions_draw: 0, tie_fraction_positions: 0.0, games_x: 80640, games_o: 197280,
    games_draw: 0, tie_fraction_games: 0.0, p_x: 0.2222222222222222, p_o: 0.7777777777777778, p_draw: 0.0,
    tie_fraction_random: 0.0, states_x: 82, states_o: 712, states_draw: 0}
  structure: {cycle_rank: 1407, blunders: 211, critical_states: 151}
most-lines:
  variant: {"grid": "3x4", "k": 3, "goal": "most-lines"}
  summary: {cell_count: 12, line_count: 14, symmetry: geometric, symmetry_order: 4, complete: true, states: 36253,
    edges: 149628, positions: 143365, states_per_ply: [1, 4, 36, 172, 774, 2008, 4664, 6984, 8766, 6984, 4200, 1408,
    252], value: draw, plies_to_end: 12, endings_x: 77, endings_o: 77, endings_draw: 98,
    tie_fraction_endings: 0.3888888888888889, final_positions_x: 296, final_positions_o: 296,
    final_positions_draw: 332, tie_fraction_positions: 0.3593073593073593, games_x: 153446400, games_o: 153446400,
    games_draw: 172108800, tie_fraction_games: 0.3593073593073593, p_x: 0.3203463203463203, p_o: 0.3203463203463203,
    p_draw: 0.3593073593073593, tie_fraction_random: 0.3593073593073593, states_x: 13827, states_o: 6606,
    states_draw: 15820}
  structure: {cycle_rank: 113376, blunders: 59563, critical_states: 21998}
notakto:
  variant: {"grid": "3x3", "marks": "shared", "goal": "misere"}
  summary: {cell_count: 9, line_count: 8, symmetry: geometric, symmetry_order: 8, complete: true, states: 87,
    edges: 193, positions: 450, states_per_ply: [1, 3, 8, 16, 23, 23, 11, 2], value: X, plies_to_end: 6,
    endings_x: 18, endings_o: 23, endings_draw: 0, tie_fraction_endings: 0.0, final_positions_x: 108,
    final_positions_o: 112, final_positions_draw: 0, tie_fraction_positions: 0.0, games_x: 12864, games_o: 10368,
    games_draw: 0, tie_fraction_games: 0.0, p_x: 0.4841269841269842, p_o: 0.5158730158730158, p_draw: 0.0,
    tie_fraction_random: 0.0, states_x: 41, states_o: 46, states_draw: 0}
  structure: {cycle_rank: 107, blunders: 89, critical_states: 28}
notakto-4x4:
  variant: {"grid": "4x4", "marks": "shared", "goal": "misere"}
  summary: {cell_count: 16, line_count: 10, symmetry: geometric, symmetry_order: 8, complete: true, states: 8043,
    edges: 43348, positions: 61950, states_per_ply: [1, 3, 21, 77, 252, 567, 1051, 1465, 1669, 1448, 969, 422, 92, 6],
    value: O, plies_to_end: 13, endings_x: 1560, endings_o: 1522, endings_draw: 0, tie_fraction_endings: 0.0,
    final_positions_x: 11892, final_positions_o: 11904, final_positions_draw: 0, tie_fraction_positions: 0.0,
    games_x: 47998293360, games_o: 44885571840, games_draw: 0, tie_fraction_games: 0.0, p_x: 0.49985569985569983,
    p_o: 0.5001443001443001, p_draw: 0.0, tie_fraction_random: 0.0, states_x: 4000, states_o: 4043, states_draw: 0}
  structure: {cycle_rank: 35306, blunders: 20504, critical_states: 3436}
wild:
  variant: {"grid": "3x3", "marks": "either"}
  summary: {cell_count: 9, line_count: 8, symmetry: geometric, symmetry_order: 8, complete: true, states: 2694,
    edges: 10510, positions: 18753, states_per_ply: [1, 6, 28, 108, 298, 572, 739, 610, 272, 60], value: X,
    plies_to_end: 7, endings_x: 570, endings_o: 536, endings_draw: 6, tie_fraction_endings: 0.00539568345323741,
    final_positions_x: 3820, final_positions_o: 3808, final_positions_draw: 32,
    tie_fraction_positions: 0.004177545691906005, games_x: 28331136, games_o: 18299136, games_draw: 11612160,
    tie_fraction_games: 0.19937628978130584, p_x: 0.49181547619047616, p_o: 0.44568452380952384, p_draw: 0.0625,
    tie_fraction_random: 0.0625, states_x: 1319, states_o: 1226, states_draw: 149}
  structure: {cycle_rank: 7817, blunders: 7322, critical_states: 1520}
wild-misere:
  variant: {"grid": "3x3", "marks": "either", "goal": "misere"}
  summary: {cell_count: 9, line_count: 8, symmetry: geometric, symmetry_order: 8, complete: true, states: 2694,
    edges: 10510, positions: 18753, states_per_ply: [1, 6, 28, 108, 298, 572, 739, 610, 272, 60], value: draw,
    plies_to_end: 9, endings_x: 536, endings_o: 570, endings_draw: 6, tie_fraction_endings: 0.00539568345323741,
    final_positions_x: 3808, final_positions_o: 3820, final_positions_draw: 32,
    tie_fraction_positions: 0.004177545691906005, games_x: 18299136, games_o: 28331136, games_draw: 11612160,
    tie_fraction_games: 0.19937628978130584, p_x: 0.44568452380952384, p_o: 0.49181547619047616, p_draw: 0.0625,
    tie_fraction_random: 0.0625, states_x: 632, states_o: 1426, states_draw: 636}
  structure: {cycle_rank: 7817, blunders: 5094, critical_states: 1226}
order-and-chaos:
  variant: {"grid": "3x3", "marks": "either", "goal": "maker-breaker"}
  summary: {cell_count: 9, line_count: 8, symmetry: geometric, symmetry_order: 8, complete: true, states: 2694,
    edges: 10510, positions: 18753, states_per_ply: [1, 6, 28, 108, 298, 572, 739, 610, 272, 60], value: X,
    plies_to_end: 5, endings_x: 1106, endings_o: 6, endings_draw: 0, tie_fraction_endings: 0.0,
    final_positions_x: 7628, final_positions_o: 32, final_positions_draw: 0, tie_fraction_positions: 0.0,
    games_x: 46630272, games_o: 11612160, games_draw: 0, tie_fraction_games: 0.0, p_x: 0.9375, p_o: 0.0625,
    p_draw: 0.0, tie_fraction_random: 0.0, states_x: 2639, states_o: 55, states_draw: 0}
  structure: {cycle_rank: 7817, blunders: 422, critical_states: 181}

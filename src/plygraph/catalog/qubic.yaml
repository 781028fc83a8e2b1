title: Qubic
grid: 4x4x4
symmetry: full

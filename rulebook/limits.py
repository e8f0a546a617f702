"""Sizes past which input is refused, all well above what real books need."""

FILE_BYTES = 5_000_000
BLOCK_DEPTH = 20
INCLUDE_DEPTH = 20
INCLUDES_PER_PAGE = 2_000
MACRO_FAULTS_PER_PAGE = 50
YAML_DEPTH = 30
YAML_VALUES = 50_000
TABLE_CELLS = 10_000

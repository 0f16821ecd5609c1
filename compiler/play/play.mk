# The lines of a game file carry zlib's CRC-32.
LIBRARIES += -lz

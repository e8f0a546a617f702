"""The sentences of "show the working". They report a mechanic's facts and decide nothing."""

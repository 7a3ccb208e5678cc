"""Builds the gazetteer and the outlines."""

"""A simulation of whole servers, replayed from a seed. docs/simulation.md explains it."""

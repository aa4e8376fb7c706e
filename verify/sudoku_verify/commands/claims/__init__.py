"""Ledgers: lists of claims, each with what to run and the verdict to expect."""

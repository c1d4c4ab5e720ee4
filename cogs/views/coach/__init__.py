"""Hints, reviews, the chart and the questions."""

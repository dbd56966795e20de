"""A designer's tools: scenarios, their timelines and snapshots, and the questions that can be asked of them."""

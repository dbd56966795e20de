"""The designer's tools: scenarios, snapshots, and the ways to ask what a rule did."""

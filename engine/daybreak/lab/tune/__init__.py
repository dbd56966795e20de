"""`daybreak tune`: the values whose mean outcome meets an aim."""

"""What differs between two packs: in the rules, and in what happens."""

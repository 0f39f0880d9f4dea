"""What a call did to the machine or the repository, as far as its words and its output tell."""

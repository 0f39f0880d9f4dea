"""What is known of every log without opening it, and the reading that keeps it current."""

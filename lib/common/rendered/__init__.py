"""Log text as a reader sees it: without the marks, codes and escapes that stand between its words."""

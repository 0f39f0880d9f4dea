"""Pure folds over events, and what the API shows of them. Nothing here touches a file, a clock or a socket."""

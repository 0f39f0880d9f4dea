"""The resumable state of one session, built event by event. Nothing here touches a file, a clock or a socket."""

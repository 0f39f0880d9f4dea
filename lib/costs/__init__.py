"""What tokens cost. Money is worked out when it is asked for, so a new price needs no new index."""

"""Word of mouth: people meet over some days, and a piece of news travels or does not."""

"""Studies, waves and turns, and the steps that move an interview on."""

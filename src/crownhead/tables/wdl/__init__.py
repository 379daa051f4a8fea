"""Result tables: win, draw or loss (WDL) with no distance, compressed far enough to hold six pieces and more."""

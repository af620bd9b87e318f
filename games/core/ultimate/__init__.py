"""Ultimate tic-tac-toe: nine small boards in a large one."""

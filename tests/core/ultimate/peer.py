"""OpenSpiel's Ultimate, in our squares. There a free choice is two actions: board, then place."""

import pyspiel

from games.core.board import Mark

GAME = pyspiel.load_game("ultimate_tic_tac_toe")


class PeerGame:
    def __init__(self, squares=()):
        self.state = GAME.new_initial_state()
        for square in squares:
            self.play(square)

    @property
    def is_over(self):
        return self.state.is_terminal()

    @property
    def turn(self):
        return (Mark.X, Mark.O)[self.state.current_player()]

    @property
    def winner(self):
        return {1: Mark.X, 0: None, -1: Mark.O}[self.state.returns()[0]]

    @property
    def legal_moves(self):
        if self.is_over:
            return ()
        states = [self.state]
        if self._is_free():
            states = [self.state.child(board) for board in self.state.legal_actions()]
        return tuple(_square(state, place) for state in states for place in state.legal_actions())

    def play(self, square):
        if self._is_free():
            self.state.apply_action(square // 10 - 1)
        self.state.apply_action(square % 10 - 1)

    def choice_of(self, bot):
        state = self.state.child(bot.step(self.state)) if self._is_free() else self.state
        return _square(state, bot.step(state))

    def _is_free(self):
        return self.state.action_to_string(self.state.legal_actions()[0]).startswith("Choose")


def _square(state, place):
    board = int(state.action_to_string(place).removeprefix("Local board ")[0])
    return 10 * (board + 1) + place + 1


def mcts_bot(rollouts, seed):
    return pyspiel.MCTSBot(
        GAME,
        pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=seed),
        uct_c=1.4,
        max_simulations=rollouts,
        max_memory_mb=1000,
        solve=True,
        seed=seed,
        verbose=False,
    )

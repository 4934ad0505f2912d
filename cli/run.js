// Steps a game for a command.

/**
 * Shows each step's updates, and yields each wait that needs an answer, until the game ends.
 * @param {import('../pkg/triptych.js').Game} game
 * @param {(updates: import('../api/index.js').Update[]) => unknown} show
 */
export async function* waitsOf(game, show) {
  for (;;) {
    const { updates, wait } = game.stepSingleWindow();
    await show(updates);
    if (wait.type === 'ended' || wait.type === 'idle') return;
    if (wait.type !== 'busy') yield wait;
  }
}

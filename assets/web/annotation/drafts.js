// Answers that the server has not confirmed, kept in this browser so that a reload or a crash cannot lose them.
const drafts = {
  key: (screen) => `synwmd-draft-1:${screen.owner}:${screen.pair.id}`,

  read(screen) {
    try {
      const kept = JSON.parse(localStorage.getItem(this.key(screen)));
      return kept?.pair === JSON.stringify(screen.pair) ? kept : null;
    } catch {
      return null;
    }
  },

  write(screen, content) {
    try {
      if (content) localStorage.setItem(this.key(screen), JSON.stringify({ pair: JSON.stringify(screen.pair), ...content }));
      else localStorage.removeItem(this.key(screen));
    } catch {
      // Storage can be full or forbidden. The answer is still on screen.
    }
  },
};

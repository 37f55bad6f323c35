// Answers that the server has not confirmed, kept in this browser so that a reload or a crash cannot lose them.
// Neither the project's name nor the id on screen is in the key: a lead can change both.
const sentencesOf = (pair) => JSON.stringify([pair.a, pair.b]);

const drafts = {
  // A draft from a project of format 2 is under the pair's id.
  keys: (screen) => [screen.alias, screen.pair.id].map((name) => `synwmd-draft-1:${screen.drafts}:${name}`),

  read(screen) {
    try {
      const kept = JSON.parse(this.keys(screen).map((key) => localStorage.getItem(key)).find(Boolean));
      return sentencesOf(JSON.parse(kept.pair)) === sentencesOf(screen.pair) ? kept : null;
    } catch {
      return null;
    }
  },

  write(screen, content) {
    try {
      const keys = this.keys(screen);
      for (const key of keys) localStorage.removeItem(key);
      if (content) localStorage.setItem(keys[0], JSON.stringify({ pair: JSON.stringify(screen.pair), ...content }));
    } catch {
      // Storage can be full or forbidden. The answer is still on screen.
    }
  },
};

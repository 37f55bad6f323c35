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

  // `isOwn` says that it was edited in this tab. Every tab can read a draft, but only that one sends it unasked.
  write(screen, content, isOwn) {
    try {
      const keys = this.keys(screen);
      for (const key of keys) localStorage.removeItem(key);
      if (content) localStorage.setItem(keys[0], JSON.stringify({ pair: JSON.stringify(screen.pair), ...content }));
      const own = this.own(screen).filter(({ alias }) => alias !== screen.alias);
      if (content && isOwn) own.push({ alias: screen.alias, pair: screen.pair, assistance: screen.assistance });
      sessionStorage.setItem(this.ownKey(screen), JSON.stringify(own));
    } catch {
      // Storage can be full or forbidden. The answer is still on screen.
    }
  },

  ownKey: (screen) => `synwmd-own-drafts-1:${screen.drafts}`,

  // This tab's drafts for the screen's project and person: each has what is needed of its screen.
  own(screen) {
    try {
      return JSON.parse(sessionStorage.getItem(this.ownKey(screen))) ?? [];
    } catch {
      return [];
    }
  },
};

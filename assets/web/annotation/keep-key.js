// The server puts the key into a cookie, so that a reload still knows this member.
export default function ({ data }) {
  fetch(data.route, { method: "POST", body: data.key, keepalive: true }).catch(() => {});
}

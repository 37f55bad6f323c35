// When the sign-in has run out, Streamlit would show the server's raw refusal. Reloading leads to the form.
export default function ({ data }) {
  window.synwmdWatch ??= setInterval(async () => {
    if (document.querySelector("[data-test-connection-state=CONNECTED]")) return;
    const reply = await fetch(data.health).catch(() => null);
    if (reply?.status === 401) location.reload();
  }, 1000);
}

// The Streamlit side of a chart panel. Kept tiny, because Streamlit sends it again with every change of data.
export default function ({ data, parentElement, setTriggerValue }) {
  window.synwmdLoading ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: data.script, onload: resolve, onerror: reject });
    document.head.append(script);
  });
  const onPick = data.pickable ? (id) => setTriggerValue("picked", id) : null;
  parentElement.dataset.swLoading = "";
  window.synwmdLoading.then(() => {
    window.synwmdCharts.show(parentElement, JSON.parse(data.charts), onPick);
    delete parentElement.dataset.swLoading;
  });
  return () => window.synwmdCharts?.remove(parentElement);
}

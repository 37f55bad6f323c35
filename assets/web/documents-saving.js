// Carries the decisions of documents-review.js, which is put in front of this, to the server and back.
// It is a component of its own, so that a decision does not send the documents again.
export default function ({ data, setTriggerValue }) {
  const review = reviewOf(data.id);
  review.saved = data.decisions;
  review.send = () => Object.keys(review.unsaved).length && setTriggerValue("decided", { id: data.id, decisions: review.unsaved });
  for (const [key, decision] of Object.entries(review.unsaved)) {
    if (JSON.stringify(review.saved[key]) === JSON.stringify(decision)) delete review.unsaved[key];
  }
  review.show();
  clearInterval(review.retry);
  review.retry = setInterval(review.send, 2000);
  return () => clearInterval(review.retry);
}

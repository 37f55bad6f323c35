// Carries the edits of documents-review.js, which is put in front of this, to the server, and its decisions back.
// It is a component of its own, so that a decision does not send the documents again.
export default function ({ data, setTriggerValue }) {
  const review = reviewOf(data.id);
  review.saved = data.decisions;
  review.setUnsaved(review.unsaved().filter((edit) => !data.applied.includes(edit.id)));
  const send = (review.send = () => {
    review.openEdit = null;
    if (review.unsaved().length) setTriggerValue("edited", { id: data.id, edits: review.unsaved() });
  });
  review.show();
  // A message is lost if the line drops, or if the page is reloaded or left.
  review.retry ??= setInterval(() => review.send(), 1000);
  return () => review.send === send && (review.send = () => {});
}

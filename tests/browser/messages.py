"""What a page sends to Streamlit, kept so that it can arrive once more, as if a slow line had held it back."""

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

_KEEP_THE_SOCKET = """const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (message) {
  window.appSocket = this;
  send.call(this, message);
};"""


def _fragment_of(message):
    return BackMsg.FromString(message).rerun_script.fragment_id


def _ends_a_run(message):
    reply = ForwardMsg.FromString(message)
    return reply.HasField("script_finished") and reply.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN


class Messages:
    """Make it before the page is opened."""

    def __init__(self, page):
        self._page, self._sockets = page, []
        page.add_init_script(_KEEP_THE_SOCKET)
        page.on("websocket", lambda socket: self._sockets.append(socket))

    def next_timer(self):
        """The next message that runs only a fragment. Like any other, it holds the values of all widgets."""
        return self._sockets[-1].wait_for_event("framesent", _fragment_of)

    def send_again(self, message):
        """Returns when the server has answered."""
        with self._sockets[-1].expect_event("framereceived", _ends_a_run):
            self._page.evaluate("bytes => appSocket.send(new Uint8Array(bytes))", list(message))

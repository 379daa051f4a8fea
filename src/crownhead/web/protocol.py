"""uvicorn's fast HTTP parser, with the limit on a request's headers that it lacks."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

HEADER_BYTES = 64 << 10


class BoundedHttpProtocol(HttpToolsProtocol):
    _bytes_held = 0  # received since the parser last handed anything on

    def data_received(self, data: bytes) -> None:
        self._bytes_held += len(data)
        super().data_received(data)
        if self._bytes_held > HEADER_BYTES and not self.transport.is_closing():
            self.send_400_response("The request's headers are too long.")

    def on_headers_complete(self) -> None:
        self._bytes_held = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._bytes_held = 0
        super().on_body(body)

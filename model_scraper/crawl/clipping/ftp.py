"""Just enough of FTP to put a file into a folder. It blocks, so call it in a thread.

Scrapy's FTP storage decodes neither the user nor the folder, and in older releases waits for ever.
"""

from __future__ import annotations

import ftplib
import ssl
from contextlib import closing, suppress
from dataclasses import dataclass, field
from io import BytesIO


@dataclass(frozen=True)
class Ftp:
    host: str
    port: int
    folder: str
    user: str
    password: str = field(repr=False)
    timeout: float
    active: bool
    tls: bool

    def put(self, name: str, content: bytes) -> None:
        """Missing folders are made. A refused login raises PermissionError."""
        with closing(
            ftplib.FTP_TLS(context=ssl.create_default_context()) if self.tls else ftplib.FTP()
        ) as ftp:
            ftp.connect(self.host, self.port, self.timeout)
            try:
                ftp.login(self.user, self.password)
            except ftplib.error_perm as error:
                raise PermissionError(f"the login was refused: {error}") from None
            if isinstance(ftp, ftplib.FTP_TLS):
                ftp.prot_p()
            ftp.set_pasv(not self.active)
            path = ""
            for part in filter(None, self.folder.split("/")):
                path += f"/{part}"
                with suppress(ftplib.error_perm):  # it is there, or the upload will say why not
                    ftp.mkd(path)
            ftp.storbinary(f"STOR {path}/{name}", BytesIO(content))

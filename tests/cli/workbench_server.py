"""Starts `quadc serve` for a test, and sends it the requests that its page would send."""

import http.client
import json
import os
import re
import subprocess
import urllib.parse

from harness import QUADC


class Server:
    def __init__(self, test, *words, quadc=QUADC, **environment):
        self.temporary = test.folder / "tmp"
        self.temporary.mkdir(exist_ok=True)
        environment = {**os.environ, "XDG_STATE_HOME": str(test.folder / "state"), "TMPDIR": str(self.temporary),
                       **environment}
        self.process = subprocess.Popen([quadc, "serve", *words], cwd=test.folder, env=environment, text=True,
                                        stdout=subprocess.PIPE)
        test.addCleanup(self.stop)
        self.address = re.search(r"http://\S+", self.process.stdout.readline())[0]
        self.host = urllib.parse.urlsplit(self.address).netloc
        self.token = self.address.partition("token=")[2]

    def stop(self):
        self.process.terminate()
        self.process.wait()
        self.process.stdout.close()

    def request(self, path, body=None, headers=None, **query):
        connection = http.client.HTTPConnection(self.host, timeout=200)
        try:
            address = f"{path}?{urllib.parse.urlencode({'token': self.token, **query})}"
            connection.request("GET" if body is None else "POST", address, body, headers or {})
            response = connection.getresponse()
            response.body = response.read()
            return response
        finally:
            connection.close()

    def read(self, name, project=""):
        return self.request("/file", project=project, name=name)

    def save(self, name, body, version=None, project=""):
        version = version or self.read(name, project).headers["X-Version"] or "none"
        return self.request("/file", body, project=project, name=name, version=version)

    def job(self, kind, **job):
        heading, _, output = self.request("/job", json.dumps({"kind": kind, **job})).body.decode().partition("\n")
        return {**json.loads(heading), "output": output}

"""A stand-in for Dask Gateway's scheduler plug-in: it keeps the wanted count, and retires the workers beyond it."""

import json
import os

from tornado import ioloop, web


class Sizing:
    def __init__(self, scheduler):
        self.scheduler = scheduler
        self.count = int(os.environ["WORKERS"])
        self.bounds = None
        self.closing = set()

    async def tick(self):
        if self.bounds:
            self.count = min(max(self.scheduler.adaptive_target(), self.bounds[0]), self.bounds[1])
        # A worker that is closing is still listed for a moment, and must not cost another its place.
        if (surplus := len(self.scheduler.workers.keys() - self.closing) - self.count) > 0:
            leaving = self.scheduler.workers_to_close(n=surplus)
            self.closing.update(await self.scheduler.retire_workers(leaving, close_workers=True))


class Comm(web.RequestHandler):
    def prepare(self):
        if self.request.headers.get("Authorization") != f"token {os.environ['API_TOKEN']}":
            raise web.HTTPError(403)

    def get(self):
        self.write(str(self.settings["sizing"].count))

    def post(self):
        message, sizing = json.loads(self.request.body), self.settings["sizing"]
        sizing.count = message.get("count", sizing.count)
        sizing.bounds = (message["minimum"], message["maximum"]) if message["op"] == "adapt" else None


def dask_setup(scheduler):
    sizing = Sizing(scheduler)
    web.Application([("/api/comm", Comm)], sizing=sizing).listen(8788, scheduler.ip)
    ioloop.PeriodicCallback(sizing.tick, 500).start()

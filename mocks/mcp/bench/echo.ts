/** The floor: a unix socket that sends back what it gets. */
import { once } from "node:events";
import { createServer } from "node:net";
import { serveControl } from "@tare/protocol/control";

await once(createServer((socket) => socket.pipe(socket)).listen(process.argv[2]), "listening");
serveControl({});

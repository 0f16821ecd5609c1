// Draws the game and passes on clicks. Every rule is in blockade.wasm.

// Where each zone lies on the chart, in the order of coast.rules.
const PLACES = [[86, 65], [80, 37], [52, 64], [55, 38], [22, 59], [66, 13], [27, 36], [26, 14]];

const element = id => document.getElementById(id);
let rules;

function text(pointer) {
    const bytes = new Uint8Array(rules.memory.buffer, pointer);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
}

function log(line, caseNumber = "") {
    const item = element("log").appendChild(document.createElement("li"));
    item.textContent = line;
    item.dataset.case = caseNumber;
    element("log").scrollTop = element("log").scrollHeight;
}

function shape(name, attributes, label = "") {
    const node = document.createElementNS(element("links").namespaceURI, name);
    Object.entries(attributes).forEach(([key, value]) => node.setAttribute(key, value));
    element("links").appendChild(node).textContent = label;
}

function drawLinks() {
    element("links").replaceChildren();
    PLACES.forEach(([x1, y1], from) => PLACES.slice(0, from).forEach(([x2, y2], to) => {
        const coal = rules.passage(from, to, 0);
        if (coal) {
            shape("line", { x1, y1, x2, y2, class: rules.passage(from, to, rules.cargo()) ? "open" : "closed" });
            shape("text", { x: (x1 + x2) / 2, y: (y1 + y2) / 2 }, coal);
        }
    }));
}

function drawZone(button, zone, mayAct) {
    const patrolled = rules.patrolled(zone);
    const note = button.lastChild;
    if (zone === rules.ship()) {
        note.textContent = "your ship";
    } else if (!rules.watch(zone)) {
        note.textContent = "safe";
    } else {
        note.textContent = patrolled < 0 ? `${rules.watch(zone)} in 6` : ["clear", "patrolled"][patrolled];
    }
    button.classList.toggle("ship", zone === rules.ship());
    button.classList.toggle("patrolled", patrolled > 0);
    button.disabled = !mayAct || !rules.passage(rules.ship(), zone, 0);
}

function draw() {
    const question = rules.question();
    const mayAct = rules.at_sea() && !question;
    element("question").textContent = question ? text(question) : "";
    element("choice").hidden = !question;
    element("look").disabled = !mayAct;
    element("cargo").textContent = rules.cargo();
    element("coal").textContent = rules.coal();
    element("fate").textContent = text(rules.fate());
    element("chart").querySelectorAll("button").forEach((button, zone) => drawZone(button, zone, mayAct));
    drawLinks();
}

function onClick(button, order) {
    button.addEventListener("click", () => {
        order();
        draw();
    });
}

function addZone([x, y], zone) {
    const button = element("chart").appendChild(document.createElement("button"));
    button.append(text(rules.zone_label(zone)), document.createElement("small"));
    button.style.left = `${x}%`;
    button.style.top = `${y / 0.75}%`;
    onClick(button, () => rules.sail(zone));
}

function newVoyage() {
    const { seed, bales, moon } = element("setup").elements;
    const number = BigInt(seed.value || Math.floor(Math.random() * 1e6));
    element("log").replaceChildren();
    log(`Voyage ${number}. Choose where to sail.`);
    rules.start(number, bales.valueAsNumber, moon.checked);
    draw();
}

async function main() {
    const env = {
        show_message: (caseNumber, message) => log(text(message), text(caseNumber)),
        show_roll: (caseNumber, dice, total) => log(`${text(dice)} rolls ${total}.`, text(caseNumber)),
    };
    rules = (await WebAssembly.instantiateStreaming(fetch("blockade.wasm"), { env })).instance.exports;
    PLACES.forEach(addZone);
    onClick(element("look"), () => rules.look_out());
    onClick(element("yes"), () => rules.answer(true));
    onClick(element("no"), () => rules.answer(false));
    element("setup").addEventListener("submit", event => {
        event.preventDefault();
        newVoyage();
    });
    newVoyage();
}

main().catch(error => log(`The rules did not load: ${error.message}`));

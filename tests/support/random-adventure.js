// Seeded adventures, each as a source and as a model that follows docs/adventures.md on its own.

const [FLAGS, OBJECTS, COUNTERS] = [
  ['f', 'g'],
  ['o', 'p'],
  ['m', 'n'],
];
const DIRECTIONS = ['North', 'Down'];
const WORDS = ['été', 'l’œuf', '«À»', '50%', '%p', '\\o', 'a|b', '~', '7', 'mot', 'Ж'];
const COMPARE = {
  '=': (a, b) => a === b,
  '<': (a, b) => a < b,
  '>': (a, b) => a > b,
  '<=': (a, b) => a <= b,
  '>=': (a, b) => a >= b,
};

export function generator(seed) {
  let state = seed * 2654435761;
  const below = (limit) =>
    Math.floor(((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32) * limit);
  const some = (least, most, make) =>
    Array.from({ length: least + below(most - least + 1) }, (_, index) => make(index));
  return { below, some, pick: (items) => items[below(items.length)] };
}

export function randomAdventure(random) {
  const { below, some, pick } = random;
  const count = 1 + below(4);

  function test() {
    const [flag, object, counter, sign, number] = [
      FLAGS,
      OBJECTS,
      COUNTERS,
      Object.keys(COMPARE),
      [1, 2, 3],
    ].map(pick);
    const [text, holds] = pick([
      [flag, (world) => world[flag]],
      [`carrying ${object}`, (world) => world[object]],
      [`${counter} ${sign} ${number}`, (world) => COMPARE[sign](world[counter], number)],
    ]);
    return below(2) ? { text, holds } : { text: `not ${text}`, holds: (world) => !holds(world) };
  }

  function condition() {
    const lists = some(0, 2, () => some(1, 2, test));
    const text = lists.map((tests) => tests.map((it) => it.text).join(' and ')).join(' or ');
    const holds = (world) =>
      !lists.length || lists.some((all) => all.every((it) => it.holds(world)));
    return { text: text && `if ${text}`, holds };
  }

  function change() {
    const [flag, object, counter, number] = [FLAGS, OBJECTS, COUNTERS, [0, 1, 2, 3]].map(pick);
    const [text, name, value] = pick([
      [`set ${flag}`, flag, () => true],
      [`clear ${flag}`, flag, () => false],
      [`take ${object}`, object, () => true],
      [`drop ${object}`, object, () => false],
      [`set ${counter} to ${number}`, counter, () => number],
      [`add ${number} to ${counter}`, counter, (old) => old + number],
      [`subtract ${number} from ${counter}`, counter, (old) => Math.max(0, old - number)],
    ]);
    return { text, name, value };
  }

  function paragraphs(least) {
    const wording = (when) => ({
      when,
      words: `${some(1, 3, () => pick(WORDS)).join('')}.`,
      counter: pick(COUNTERS),
    });
    const all = some(least, 3, () => {
      const wordings = [wording(condition())];
      while (wordings.at(-1).when.text && below(2)) wordings.push(wording(condition()));
      return wordings;
    });
    const lines = all.flatMap((wordings) =>
      wordings.map(
        ({ when, words, counter }, index) =>
          `${index ? 'else ' : ''}${when.text} > {${counter}}${words}`,
      ),
    );
    const shown = (world) =>
      all
        .flatMap((wordings) => wordings.find(({ when }) => when.holds(world)) ?? [])
        .map(({ words, counter }) => world[counter] + words)
        .join('\n\n');
    return { lines, shown };
  }

  function rule(buttons) {
    const object = pick(OBJECTS);
    const label = pick([...buttons, ...DIRECTIONS, `Use ${object}`]);
    const trigger = DIRECTIONS.includes(label) ? label : label.replace(/^\w+/, '[$&]');
    const [when, changes, text] = [condition(), some(0, 3, change), paragraphs(0)];
    const room = below(3) ? undefined : below(count);
    const commands = [
      ...changes.map((it) => it.text),
      ...(room === undefined ? [] : [`go r${room}`]),
    ];
    const lines = [`on ${trigger} ${when.text}: ${commands.join(', ')}`, ...text.lines];
    return { label, needs: label.startsWith('Use') && object, when, changes, text, room, lines };
  }

  const everywhere = some(0, 3, () => rule(['Help']));
  const rooms = some(count, count, () => ({
    text: paragraphs(1),
    rules: some(1, 6, () => rule(['Help', 'Push'])),
  }));
  const [first, limit] = [below(3), 4 + below(4)];
  const source = [
    ...[
      'adventure: Random',
      'language: en',
      'flag f',
      'flag g',
      'object o',
      'object p',
      'counter m',
    ],
    ...[
      `counter n: ${first}`,
      `when n >= ${limit}: lose`,
      '> Too many.',
      'button [Help]',
      'on start: take o',
    ],
    ...everywhere.flatMap((it) => it.lines),
    ...rooms.flatMap(({ text, rules }, index) => [
      `room r${index}`,
      ...text.lines,
      'button [Push]',
      ...rules.flatMap((it) => it.lines),
    ]),
  ].join('\n');

  function model() {
    const world = { f: false, g: false, o: true, p: false, m: 0, n: first, room: 0 };
    const fitting = () =>
      [...rooms[world.room].rules, ...everywhere].filter(
        ({ needs, when }) => (!needs || world[needs]) && when.holds(world),
      );
    return {
      home: () => rooms[world.room].text.shown(world),
      labels: () => [...new Set(fitting().map(({ label }) => label))].sort(),
      /** Gives the rule's own text, if it has one, and whether the game is lost. */
      press(label) {
        const { changes, text, room } = fitting().find((it) => it.label === label);
        for (const { name, value } of changes) world[name] = value(world[name]);
        world.room = room ?? world.room;
        const isLost = changes.some(({ name }) => name === 'n') && world.n >= limit;
        return { reply: text.lines.length ? text.shown(world) : undefined, isLost };
      },
    };
  }
  return { source, model };
}

// The seven instructions that take a variable by reference (Standard 6.3.4).

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { assemble } from '../support/assemble.js';
import { scratch } from '../support/files.js';
import { dfrotz, start } from '../support/play.js';

const NUMBERS = { stack: '00', local: '01', global: '10' };

/** How the variable's number is given: code to run first, the operand's type bits, the operand. */
const OPERANDS = {
  constant: (number) => ['', 0b01, number],
  variable: (number) => [`0d 12 ${number}`, 0b10, '12'], // store g02 NUMBER
  stack: (number) => [`e8 7f ${number}`, 0b10, '00'], // push NUMBER
};

const byte = (value) => value.toString(16).padStart(2, '0');
const oneOperand = (opcode) => (type, operand) => byte(0x80 | (type << 4) | opcode) + operand;
const twoOperands = (opcode, second) => (type, operand) =>
  byte(((type - 1) << 6) | opcode) + operand + second;
/** Skips `store g01 01` unless the test held. */
const NOTE_BRANCH = '45 0d 11 01';

/**
 * Each starts with 10, 20, 30 on the stack (30 on top), local0 = 40 and global g00 = 50. The
 * results, for each variable referred to: g01, local0, g00, then the stack from the top.
 */
const INSTRUCTIONS = {
  load: {
    encode: (type, operand) => `${oneOperand(0x0e)(type, operand)} 11`,
    stack: '30 40 50 30 20 10',
    local: '40 40 50 30 20 10',
    global: '50 40 50 30 20 10',
  },
  store: {
    encode: twoOperands(0x0d, '07'),
    stack: '0 40 50 7 20 10',
    local: '0 7 50 30 20 10',
    global: '0 40 7 30 20 10',
  },
  inc: {
    encode: oneOperand(0x05),
    stack: '0 40 50 31 20 10',
    local: '0 41 50 30 20 10',
    global: '0 40 51 30 20 10',
  },
  dec: {
    encode: oneOperand(0x06),
    stack: '0 40 50 29 20 10',
    local: '0 39 50 30 20 10',
    global: '0 40 49 30 20 10',
  },
  'inc_chk 40': {
    encode: twoOperands(0x05, `28 ${NOTE_BRANCH}`),
    stack: '0 40 50 31 20 10',
    local: '1 41 50 30 20 10',
    global: '1 40 51 30 20 10',
  },
  'dec_chk 40': {
    encode: twoOperands(0x04, `28 ${NOTE_BRANCH}`),
    stack: '1 40 50 29 20 10',
    local: '1 39 50 30 20 10',
    global: '0 40 49 30 20 10',
  },
  pull: {
    encode: (type, operand) => `e9 ${byte((type << 6) | 0x3f)} ${operand}`,
    stack: '0 40 50 30 10',
    local: '0 30 50 20 10',
    global: '0 40 30 20 10',
  },
};

function program(instruction, valueCount) {
  const print = (variable) => `e6 bf ${variable} e5 7f 20`; // print_num VARIABLE; print_char ' '
  return [
    '8f 0141 ba', // call_1n 0504; quit
    '01 0d 01 28 0d 10 32', // one local; store local0 28; store g00 32
    'e8 7f 0a e8 7f 14 e8 7f 1e', // push 0a; push 14; push 1e
    instruction,
    ...['11', '01', '10', '00', '00', '00'].slice(0, valueCount).map(print),
    'bb b0', // new_line; rtrue
  ].join('');
}

for (const [name, { encode, ...results }] of Object.entries(INSTRUCTIONS)) {
  for (const [kind, give] of Object.entries(OPERANDS)) {
    for (const [target, expected] of Object.entries(results)) {
      test(`${name}, with a ${kind} operand that refers to the ${target}`, async (t) => {
        const [before, type, operand] = give(NUMBERS[target]);
        const story = assemble({
          code: program(before + encode(type, operand), expected.split(' ').length),
        });
        assert.equal((await start(story)).opening.text.trim(), expected);

        const path = join(scratch(t), 'story.z5');
        writeFileSync(path, story);
        assert.equal(dfrotz([path]).trim(), expected);
      });
    }
  }
}

test('load [sp] ->sp pops a number and, as it is 0, peeks', async () => {
  const story = assemble({ code: program('e8 7f 00 ae 00 00', 6) });
  assert.equal((await start(story)).opening.text.trim(), '0 40 50 30 30 20');
});

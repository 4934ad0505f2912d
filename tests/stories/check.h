! What the self-checking stories share. Each expected value comes from the Standard.

Serial "261225";

Global checks;
Global failures;
Array text -> 130;
Array words -> 50;
Array captured -> 300;

[ Check name actual expected;
    checks++;
    if (actual == expected) return;
    failures++;
    print "FAILED ", (string) name, ": ", actual, ", not ", expected, "^";
];

! Compares `length` bytes with the ZSCII of a string.
[ CheckText name bytes length expected index;
    @output_stream 3 captured;
    print (string) expected;
    @output_stream -3;
    while (index < length && bytes->index == captured->(index + 2)) index++;
    Check(name, index == length && length == captured-->0, true);
];

[ Finish;
    print "^", checks, " checks, ", failures, " failed.^";
    quit;
];

[ ReadLine size;
    text->0 = size;
    text->1 = 0;
    words->0 = 10;
    read text words;
];

! The dictionary entry of a word that was read, from 0.
[ Word index;
    return words-->(1 + 2 * index);
];

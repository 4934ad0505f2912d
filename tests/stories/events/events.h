! What the stories in this folder share: a main window, and the few Glk calls that they need.
Serial "261230";

Constant evtype_Timer = 1;
Constant evtype_CharInput = 2;
Constant evtype_LineInput = 3;
Constant evtype_Arrange = 5;
Constant wintype_TextBuffer = 3;
Constant wintype_Graphics = 5;
Constant winmethod_Above = $02;
Constant winmethod_Fixed = $10;
Constant winmethod_Proportional = $20;

Global main_window;
Array event --> 4;
Array line -> 100;

[ OpenWindow split method size type rock; return glk($23, split, method, size, type, rock); ];
[ CloseWindow window; glk($24, window, 0); ];
[ GetSize window size; glk($25, window, size, size + WORDSIZE); ];
[ RequestKey; glk($D2, main_window); ];
[ RequestTimer milliseconds; glk($D6, milliseconds); ];

! Select and Poll return the type of the event.
[ Select; glk($C0, event); return event-->0; ];
[ Poll; glk($C1, event); return event-->0; ];

! Opens the main window, and sends all printing there.
[ Begin;
    @setiosys 2 0;
    main_window = OpenWindow(0, 0, 0, wintype_TextBuffer, 1);
    glk($2F, main_window);
];

! Prompts for a line and waits for it, ignoring every other event.
[ ReadLine;
    print "^>";
    glk($D0, main_window, line, 99, 0);
    while (Select() ~= evtype_LineInput);
];

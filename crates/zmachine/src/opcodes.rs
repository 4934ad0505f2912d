//! The instruction set (Standard §14), described once for the decoder and the disassembler.

/// Opcode numbers are counted within a form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Op0,
    Op1,
    Op2,
    Var,
    Ext,
}

/// The first operand's value is a variable's number (§6.3.4).
pub const REFERENCE: u8 = 1 << 0;
/// The first operand is a routine's packed address.
pub const CALL: u8 = 1 << 1;
/// There are two bytes of operand types (§4.4.3.1).
pub const WIDE: u8 = 1 << 2;
pub const STORE: u8 = 1 << 3;
pub const BRANCH: u8 = 1 << 4;
/// A string follows the instruction.
pub const TEXT: u8 = 1 << 5;
/// Control never passes on to the next instruction.
pub const FINAL: u8 = 1 << 6;
/// In version 6, all the text printed so far is first set on the screen (§8.8.3.2.7).
pub const FLUSH: u8 = 1 << 7;

/// One row of the table.
#[derive(Debug)]
pub struct Definition {
    pub opcode: Opcode,
    pub name: &'static str,
    pub traits: u8,
}

impl Definition {
    pub fn has(&self, wanted: u8) -> bool {
        self.traits & wanted != 0
    }
}

macro_rules! opcodes {
    ($($opcode:ident {
        $($form:ident $number:pat, $versions:pat, $name:literal $(, $traits:expr)?);+
    })+) => {
        /// What an instruction does. Rows that differ only in their encoding share one.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Opcode { $($opcode),+ }

        pub fn look_up(form: Form, number: u8, version: u8) -> Option<&'static Definition> {
            match (form, number, version) {
                $($((Form::$form, $number, $versions) => Some(&Definition {
                    opcode: Opcode::$opcode,
                    name: $name,
                    traits: 0 $(| $traits)?,
                }),)+)+
                _ => None,
            }
        }
    };
}

opcodes! {
    // Arithmetic and logic
    Add            { Op2 0x14, 1.., "add", STORE }
    Sub            { Op2 0x15, 1.., "sub", STORE }
    Mul            { Op2 0x16, 1.., "mul", STORE }
    Div            { Op2 0x17, 1.., "div", STORE }
    Mod            { Op2 0x18, 1.., "mod", STORE }
    And            { Op2 0x09, 1.., "and", STORE }
    Or             { Op2 0x08, 1.., "or", STORE }
    Not            { Op1 0x0f, 1..=4, "not", STORE;
                     Var 0x18, 5.., "not", STORE }
    LogShift       { Ext 0x02, 5.., "log_shift", STORE }
    ArtShift       { Ext 0x03, 5.., "art_shift", STORE }
    Random         { Var 0x07, 1.., "random", STORE }

    // Comparisons and jumps
    Je             { Op2 0x01, 1.., "je", BRANCH }
    Jl             { Op2 0x02, 1.., "jl", BRANCH }
    Jg             { Op2 0x03, 1.., "jg", BRANCH }
    Jz             { Op1 0x00, 1.., "jz", BRANCH }
    Test           { Op2 0x07, 1.., "test", BRANCH }
    Jump           { Op1 0x0c, 1.., "jump", FINAL }

    // Variables and the stack
    Load           { Op1 0x0e, 1.., "load", REFERENCE | STORE }
    Store          { Op2 0x0d, 1.., "store", REFERENCE }
    Inc            { Op1 0x05, 1.., "inc", REFERENCE }
    Dec            { Op1 0x06, 1.., "dec", REFERENCE }
    IncChk         { Op2 0x05, 1.., "inc_chk", REFERENCE | BRANCH }
    DecChk         { Op2 0x04, 1.., "dec_chk", REFERENCE | BRANCH }
    Pull           { Var 0x09, 1..=5 | 7.., "pull", REFERENCE }
    PullFrom       { Var 0x09, 6, "pull", STORE }
    PushStack      { Ext 0x18, 6, "push_stack", BRANCH }
    PopStack       { Ext 0x15, 6, "pop_stack" }
    Push           { Var 0x08, 1.., "push" }
    Pop            { Op0 0x09, 1..=4, "pop" }

    // Memory and tables
    LoadW          { Op2 0x0f, 1.., "loadw", STORE }
    LoadB          { Op2 0x10, 1.., "loadb", STORE }
    StoreW         { Var 0x01, 1.., "storew" }
    StoreB         { Var 0x02, 1.., "storeb" }
    CopyTable      { Var 0x1d, 5.., "copy_table" }
    ScanTable      { Var 0x17, 4.., "scan_table", STORE | BRANCH }

    // Routines
    Call           { Var 0x00, 1..=3, "call", CALL | STORE;
                     Var 0x00, 4.., "call_vs", CALL | STORE;
                     Op1 0x08, 4.., "call_1s", CALL | STORE;
                     Op2 0x19, 4.., "call_2s", CALL | STORE;
                     Var 0x0c, 4.., "call_vs2", CALL | STORE | WIDE;
                     Op1 0x0f, 5.., "call_1n", CALL;
                     Op2 0x1a, 5.., "call_2n", CALL;
                     Var 0x19, 5.., "call_vn", CALL;
                     Var 0x1a, 5.., "call_vn2", CALL | WIDE }
    Ret            { Op1 0x0b, 1.., "ret", FINAL }
    RTrue          { Op0 0x00, 1.., "rtrue", FINAL }
    RFalse         { Op0 0x01, 1.., "rfalse", FINAL }
    RetPopped      { Op0 0x08, 1.., "ret_popped", FINAL }
    Catch          { Op0 0x09, 5.., "catch", STORE }
    Throw          { Op2 0x1c, 5.., "throw", FINAL }
    CheckArgCount  { Var 0x1f, 5.., "check_arg_count", BRANCH }

    // Objects
    GetParent      { Op1 0x03, 1.., "get_parent", STORE }
    GetSibling     { Op1 0x01, 1.., "get_sibling", STORE | BRANCH }
    GetChild       { Op1 0x02, 1.., "get_child", STORE | BRANCH }
    Jin            { Op2 0x06, 1.., "jin", BRANCH }
    InsertObj      { Op2 0x0e, 1.., "insert_obj" }
    RemoveObj      { Op1 0x09, 1.., "remove_obj" }
    TestAttr       { Op2 0x0a, 1.., "test_attr", BRANCH }
    SetAttr        { Op2 0x0b, 1.., "set_attr" }
    ClearAttr      { Op2 0x0c, 1.., "clear_attr" }
    GetProp        { Op2 0x11, 1.., "get_prop", STORE }
    GetPropAddr    { Op2 0x12, 1.., "get_prop_addr", STORE }
    GetPropLen     { Op1 0x04, 1.., "get_prop_len", STORE }
    GetNextProp    { Op2 0x13, 1.., "get_next_prop", STORE }
    PutProp        { Var 0x03, 1.., "put_prop" }

    // Printing
    Print          { Op0 0x02, 1.., "print", TEXT }
    PrintRet       { Op0 0x03, 1.., "print_ret", TEXT | FINAL }
    PrintAddr      { Op1 0x07, 1.., "print_addr" }
    PrintPaddr     { Op1 0x0d, 1.., "print_paddr" }
    PrintObj       { Op1 0x0a, 1.., "print_obj" }
    PrintChar      { Var 0x05, 1.., "print_char" }
    PrintNum       { Var 0x06, 1.., "print_num" }
    PrintTable     { Var 0x1e, 5.., "print_table", FLUSH }
    PrintForm      { Ext 0x1a, 6, "print_form" }
    PrintUnicode   { Ext 0x0b, 5.., "print_unicode" }
    CheckUnicode   { Ext 0x0c, 5.., "check_unicode", STORE }
    NewLine        { Op0 0x0b, 1.., "new_line" }
    OutputStream   { Var 0x13, 3.., "output_stream" }

    // The screen. `show_status` is illegal after version 3, but Wishbringer has one (§15).
    ShowStatus     { Op0 0x0c, 1.., "show_status" }
    SplitWindow    { Var 0x0a, 3.., "split_window", FLUSH }
    SetWindow      { Var 0x0b, 3.., "set_window", FLUSH }
    EraseWindow    { Var 0x0d, 4.., "erase_window", FLUSH }
    EraseLine      { Var 0x0e, 4.., "erase_line", FLUSH }
    SetCursor      { Var 0x0f, 4.., "set_cursor", FLUSH }
    GetCursor      { Var 0x10, 4.., "get_cursor", FLUSH }
    SetTextStyle   { Var 0x11, 4.., "set_text_style" }
    BufferMode     { Var 0x12, 4.., "buffer_mode", FLUSH }
    SetColour      { Op2 0x1b, 5.., "set_colour", FLUSH }
    SetTrueColour  { Ext 0x0d, 5.., "set_true_colour", FLUSH }
    SetFont        { Ext 0x04, 5.., "set_font", STORE }
    MoveWindow     { Ext 0x10, 6, "move_window", FLUSH }
    WindowSize     { Ext 0x11, 6, "window_size", FLUSH }
    WindowStyle    { Ext 0x12, 6, "window_style", FLUSH }
    GetWindProp    { Ext 0x13, 6, "get_wind_prop", FLUSH | STORE }
    PutWindProp    { Ext 0x19, 6, "put_wind_prop", FLUSH }
    ScrollWindow   { Ext 0x14, 6, "scroll_window", FLUSH }
    SetMargins     { Ext 0x08, 6, "set_margins", FLUSH }
    BufferScreen   { Ext 0x1d, 6, "buffer_screen", STORE }

    // Pictures and sound
    DrawPicture    { Ext 0x05, 6, "draw_picture", FLUSH }
    ErasePicture   { Ext 0x07, 6, "erase_picture", FLUSH }
    PictureData    { Ext 0x06, 6, "picture_data", BRANCH }
    PictureTable   { Ext 0x1c, 6, "picture_table" }
    SoundEffect    { Var 0x15, 3.., "sound_effect" }

    // Input
    Read           { Var 0x04, 1..=4, "sread";
                     Var 0x04, 5.., "aread", FLUSH | STORE }
    ReadChar       { Var 0x16, 4.., "read_char", FLUSH | STORE }
    ReadMouse      { Ext 0x16, 6, "read_mouse" }
    MouseWindow    { Ext 0x17, 6, "mouse_window" }
    MakeMenu       { Ext 0x1b, 6, "make_menu", BRANCH }
    InputStream    { Var 0x14, 3.., "input_stream", FLUSH }
    Tokenise       { Var 0x1b, 5.., "tokenise" }
    EncodeText     { Var 0x1c, 5.., "encode_text" }

    // The state of play
    Save           { Op0 0x05, 1..=3, "save", BRANCH;
                     Op0 0x05, 4, "save", STORE;
                     Ext 0x00, 5.., "save", FLUSH | STORE }
    Restore        { Op0 0x06, 1..=3, "restore", BRANCH;
                     Op0 0x06, 4, "restore", STORE;
                     Ext 0x01, 5.., "restore", FLUSH | STORE }
    SaveUndo       { Ext 0x09, 5.., "save_undo", STORE }
    RestoreUndo    { Ext 0x0a, 5.., "restore_undo", STORE }
    Restart        { Op0 0x07, 1.., "restart", FINAL }
    Quit           { Op0 0x0a, 1.., "quit", FLUSH | FINAL }
    Verify         { Op0 0x0d, 3.., "verify", BRANCH }
    Piracy         { Op0 0x0f, 5.., "piracy", BRANCH }

    // Extended opcodes that no Standard defines are to be skipped (§14.2.1).
    Nop            { Op0 0x04, 1.., "nop";
                     Ext 0x1e.., 5.., "unknown" }
}

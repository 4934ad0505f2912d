// The entry of the script that holds both of our pages, for when their modules cannot be loaded.

if (document.querySelector('.landing')) import('../library/main.js');
else import('../editor/main.js');

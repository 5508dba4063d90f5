// How the page hands files on. This file is bundled for the main world too.

/** The type of the message that gives the PDF viewer its file. */
export const previewMessage = 'RENDER_PDF_PREVIEW';

/** A download ends in a click on this. */
export const downloadLink = 'a[download][href^="blob:"]';

import { selectors } from '../selector';
import { mountedRows as within } from './conversation';

export const media = selectors('media', {
  // A blurred data: thumbnail is not the file, and neither is a sender's photo.
  picture: { css: ['[data-testid="media-url-provider"] img[src^="blob:"]', 'img[src^="blob:"]:not(.emoji)'], within },
  pictureFrame: { css: ['[data-testid="image-thumb"]', '[role="button"][style*="width"]:is([style^="width"][style*="height"], :has(img))'], within },
  player: { css: [':is(video, audio, source)[src^="blob:"]'], within },
  fetch: { css: ['[data-testid="media-state-download"] button'], within },
  pending: { css: ['[data-testid="media-state-pending"]', 'svg[role="status"]'], within },
  viewer: { css: ['[data-testid="media-viewer-modal"]', '.overlay'] },
});

export const fetchIcons = ['ic-download', 'media-download'];

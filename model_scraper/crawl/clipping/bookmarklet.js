// A form, not fetch(): it needs no CORS, and far fewer pages forbid it. Scrapyd answers in a new tab.
// The lines are joined into one, so every statement ends in a semicolon and comments stand alone.
(endpoint, fields) => {
  if (!/^https?:$/.test(location.protocol)) {
    return alert('model-scraper clips http and https pages only.');
  }
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const form = make('form', {
    method: 'post', action: endpoint, target: '_blank', rel: 'noopener', acceptCharset: 'utf-8', hidden: true
  });
  for (const [name, value] of [...fields, ['url', location.href]]) {
    form.append(make('input', {type: 'hidden', name, value}));
  }
  addEventListener('securitypolicyviolation', (event) => {
    if (event.effectiveDirective === 'form-action') {
      prompt('This page forbids sending its address elsewhere. Run model-scraper clip with:', location.href);
    }
  }, {once: true});
  document.documentElement.append(form);
  form.submit();
}

<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <url><loc>http://127.0.0.1:8080/</loc></url>
  <url><loc>http://127.0.0.1:8080/thanks.html</loc></url>
  <url><loc>http://127.0.0.1:8080/gone.html</loc></url>
  <url><loc>http://127.0.0.1:8080/drafts/spring.html</loc></url>
  <url><loc>http://127.0.0.1:8080/drafts/summer.html</loc></url>
</urlset>
